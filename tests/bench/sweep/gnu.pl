% Jobs for the built-ins that only GNU Prolog has.

:- include(harness).

job(g_assign, N) :- \+ ( each(N, I), \+ ( g_assign(counter, I), g_read(counter, _) ) ).
job(g_assign_term, N) :- \+ ( each(N, I), sample(I, T), \+ ( g_assign(term, T), g_read(term, _) ) ).
job(g_inc, N) :- g_assign(counter, 0), \+ ( each(N, _), \+ g_inc(counter) ).
job(g_array, N) :- g_assign(array, g_array(N)), \+ ( each(N, I), J is I - 1, \+ ( g_assign(array(J), I), g_read(array(J), _) ) ).
job(number_atom, N) :- \+ ( each(N, I), J is I mod 100, \+ ( number_atom(J, A), number_atom(_, A) ) ).
job(lower_upper, N) :- \+ ( each(N, _), \+ lower_upper(a, _) ).
job(write_to_codes, N) :- \+ ( each(N, I), sample(I, T), \+ writeq_to_codes(_, T) ).
job(format_to_codes, N) :- \+ ( each(N, I), \+ format_to_codes(_, '~d ~a', [I, x]) ).
job(read_from_atom, N) :- \+ ( each(N, _), \+ read_term_from_atom('box(12, 2*3).', _, []) ).
job(read_token, N) :- lines_in_file(2000), scratch(read, [], S), \+ ( each(N, _), \+ read_token(S, _) ), close(S).
job(random, N) :- \+ ( each(N, _), \+ random(1, 100, _) ).
job(file_exists, N) :- M is N // 10, \+ ( each(M, _), \+ file_exists('.') ).
job(cpu_time, N) :- M is N // 10, \+ ( each(M, _), \+ cpu_time(_) ).
job(fd_post, N) :- \+ ( each(N, _), \+ ( fd_domain([X, Y], 1, 9), X + Y #= 10, X #< Y ) ).
job(fd_labeling, N) :- \+ ( each(N, _), \+ ( fd_domain([X, Y, Z], 1, 3), fd_all_different([X, Y, Z]), fd_labeling([X, Y, Z]) ) ).
