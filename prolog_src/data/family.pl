% A sample knowledge base for family.pl.

parent(alice, betty).
parent(alice, bob).
parent(alice, ricky).
parent(rebecca, alice).
parent(castro, betty).
parent(castro, bob).
parent(castro, ricky).
parent(dana, castro).
parent(dana, vince).
parent(vince, erma).

male(ricky).
male(vince).
male(bob).
male(castro).

female(alice).
female(betty).
female(dana).
female(erma).
female(rebecca).
