% A sample knowledge base for translate.pl: translation(French, English).

translation(un, one).
translation(deux, two).
translation(trois, three).
translation(quatre, four).
translation(cinq, five).
translation(six, six).
translation(sept, seven).
translation(huit, eight).
translation(neuf, nine).
translation(dix, ten).
