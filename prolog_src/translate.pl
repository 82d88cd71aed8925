% Translating number words. The knowledge base has translation(French, English) for each word.

% listE2F(?English, ?French): the two lists have the same words, in the same order.
listE2F([], []).
listE2F([English|MoreEnglish], [French|MoreFrench]) :-
    translation(French, English),
    listE2F(MoreEnglish, MoreFrench).
