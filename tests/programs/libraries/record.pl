% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(record)).
:- include('run_checks.inc').

:- record point(x:integer=0, y=1, label), box(corner, size:nonneg=1).

check(default_point(_)).
check(make_point([y(2), label(a)], _)).
check(point_y(point(1, 2, a), _)).
check(point_data(_, point(1, 2, a), _)).
check(set_x_of_point(5, point(1, 2, a), _)).
check(set_x_of_point(a, point(1, 2, a), _)).
check(set_point_fields([x(3), label(b)], point(1, 2, a), _)).
check(P^(default_point(D), duplicate_term(D, P), set_label_of_point(here, P), forall(true, nb_set_y_of_point(7, P)))).
check(is_point(point(1, 2, a))).
check(is_point(point(a, 2, a))).
check(default_box(_)).
