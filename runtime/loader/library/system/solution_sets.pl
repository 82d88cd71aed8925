% All the solutions of a goal, grouped by the values of its free variables.

:- module(solution_sets, [bagof/3, setof/3]).

:- meta_predicate((bagof(?, ^, -), setof(?, ^, -))).

%! bagof(?Template, :Goal, -Instances)
%  Instances lists Template for each solution of Goal, and is not empty. There is one answer
%  for each value of the variables of Goal that are neither in Template nor marked by `Var^`.
bagof(Template, Quantified, Instances) :-
    '$free_variables'(bagof, Template, Quantified, Instances, Goal, Witness),
    bag(Witness, Template, Goal, Bag),
    Instances = Bag.

%! setof(?Template, :Goal, -Instances)
%  As bagof/3, with Instances sorted and without duplicates.
setof(Template, Quantified, Instances) :-
    '$free_variables'(setof, Template, Quantified, Instances, Goal, Witness),
    bag(Witness, Template, Goal, Bag),
    sort(Bag, Set),
    Instances = Set.

bag(Witness, Template, Goal, Bag) :-
    (   Witness == []
    ->  findall(Template, Goal, Bag),
        Bag \== []
    ;   findall(Witness-Template, Goal, Pairs),
        bag_of_pairs(Witness, Pairs, Bag)
    ).

% Compiled code calls this after a findall/3 of its own.
bag_of_pairs(Witness, Pairs, Bag) :-
    (   Witness == []
    ->  Pairs \== [],
        instances(Pairs, Bag)
    ;   '$group_by_witness'(Pairs, [Group|Groups]),
        each_group(Groups, Group, Witness, Bag)
    ).

instances([], []).
instances([_-Instance|Pairs], [Instance|Instances]) :-
    instances(Pairs, Instances).

% Holds one group back, so that the last leaves no choicepoint.
each_group([], Witness-Bag, Witness, Bag).
each_group([Next|Groups], Group, Witness, Bag) :-
    (   Group = Witness-Bag
    ;   each_group(Groups, Next, Witness, Bag)
    ).
