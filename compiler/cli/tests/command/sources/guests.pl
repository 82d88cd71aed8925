guest(ann).
guest(bea).
:- write(consulted), nl.
