% The later name of library(http/json).

:- module(json_again,
          [ json_read/2, json_read/3, json_write/2, json_write/3, atom_json_term/3,
            json_read_dict/2, json_read_dict/3, json_write_dict/2, json_write_dict/3, atom_json_dict/3
          ]).

:- use_module(library(http/json)).
