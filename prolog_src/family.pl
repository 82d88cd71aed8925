% Family relations. The knowledge base has parent(Parent, Child), male(Person) and female(Person).
%
% Each relation reads "the first is the ... of the second". A pair can be related in several ways,
% as two sisters are through each of their parents, so setof/3 gathers the ways and the pair is
% given once, whichever arguments are bound.

father(Father, Child) :-
    parent(Father, Child),
    male(Father).

sister(Sister, Person) :-
    setof(Parent, siblings_through(Parent, Sister, Person), _),
    female(Sister).

% A niece is a sibling's daughter.
niece(Niece, Person) :-
    setof(Sibling, child_of_sibling(Niece, Sibling, Person), _),
    female(Niece).

% Cousins are two different people with parents who are siblings.
cousin(Cousin, Person) :-
    setof(Parent-Sibling,
          ( child_of_sibling(Cousin, Sibling, Parent),
            parent(Parent, Person),
            Cousin \== Person
          ),
          _).

grandparent(Grandparent, Child) :-
    setof(Parent, ( parent(Grandparent, Parent), parent(Parent, Child) ), _).

% Siblings are two different people who share at least one parent.
siblings_through(Parent, One, Other) :-
    parent(Parent, One),
    parent(Parent, Other),
    One \== Other.

child_of_sibling(Child, Sibling, Person) :-
    parent(Sibling, Child),
    siblings_through(_, Sibling, Person).
