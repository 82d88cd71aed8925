% Global variables and arrays.
% Reference: gprolog

main :- forall(case(Goal), show(Goal)).

case(g_read(unset, _)).
case((g_assign(a, f(X, X, 1.5)), X = 1, g_read(a, _), g_read(a, _))).
case((g_link(a, f(X)), X = 1, g_read(a, _))).
case(g_read(a, _)).
case((g_assign(b, 1), (g_assignb(b, g(2)) ; true), g_read(b, _))).
case((g_assign(b, 1), (g_assign(b, g(2)) ; true), g_read(b, _))).
case((g_assign(row, g_array(3)), g_assign(row(1), f(x)), g_read(row, _), g_array_size(row, _))).
case(((g_assignb(row(0), 7) ; true), g_read(row, _))).
case((g_assign(grid, g_array(2, g_array(2, z))), g_assign(grid(1, 0), 5), g_read(grid, _), g_read(grid(1), _))).
case((g_assign(index, 1), g_read(grid(index, 0), _))).
case((g_assign(mixed, g_array([1, g_array([p, q])])), g_read(mixed(1, 1), _))).
case((g_assign(mixed, g_array_extend(4, new)), g_read(mixed, _))).
case((g_assign(auto, g_array_auto(2, none)), g_assign(auto(5), five), g_read(auto, _))).
case((g_assign(term, f(g(a, b), [c, d])), g_assign(term-1-2, z), g_read(term-2-2, _), g_read(term, _))).
case(g_read(term-3, _)).
case(g_assignb(term-1, x)).
case(g_read(row(3), _)).
case(g_read(row(-1), _)).
case(g_read(index(0), _)).
case(g_read(_, _)).
case(g_assign(1, a)).
case(g_array_size(index, _)).
case((g_inc(n), g_inc(n, _), g_inco(n, _), g_inc(n, _, _), g_dec(n), g_dec(n, _), g_deco(n, _), g_dec(n, _, _))).
case(g_inc(row(2), _)).
case(g_inc(row)).
case(g_inc(n, a)).
case((g_set_bit(bits, 3), g_set_bit(bits, 0), g_reset_bit(bits, 0), g_read(bits, _))).
case((g_test_set_bit(bits, 3), g_test_reset_bit(bits, 0))).
case(g_test_set_bit(bits, 1)).
case(g_set_bit(bits, -1)).

:- include('show.inc').
