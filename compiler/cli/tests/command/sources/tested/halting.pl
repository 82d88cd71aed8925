:- initialization(halt).
