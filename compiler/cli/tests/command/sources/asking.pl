main :-
    write('number> '),
    read(Number),
    (   Number == end_of_file
    ->  true
    ;   Double is 2 * Number,
        format('twice is ~d~n', [Double]),
        main
    ).
