term_expansion(second, made(second)).
portray(second) :- write(two).
file_search_path(place, second).
