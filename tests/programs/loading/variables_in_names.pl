% A file to load may be named by way of an environment variable.

main :-
    open('by_variable.pl', write, Stream), write(Stream, 'greeting(hello).\n'), close(Stream),
    working_directory(Here),
    setenv('PROGRAM_HOME', Here),
    consult('$PROGRAM_HOME/by_variable'),
    delete_file('by_variable.pl'),
    Goal = greeting(Word), call(Goal),
    write(Word), nl.
