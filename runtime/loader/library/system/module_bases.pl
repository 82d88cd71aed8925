% What a module inherits, and modules that last for one goal.

:- module(module_bases,
          [ import_module/2, default_module/2, add_import_module/3, delete_import_module/2,
            set_module/1, in_temporary_module/3
          ]).

:- meta_predicate
    set_module(:),
    in_temporary_module(?, 0, 0).

%! import_module(+Module, ?Base)
%  Module inherits directly from Base.
import_module(Module, Base) :-
    '$module_bases'(Module, Bases),
    member(Base, Bases).

%! default_module(+Module, ?Default)
%  Default is Module, or one that it inherits from.
default_module(Module, Module).
default_module(Module, Default) :-
    import_module(Module, Base),
    default_module(Base, Default).

%! add_import_module(+Module, +Base, +Where)
%  Module also inherits from Base, at the `start` or the `end` of its bases.
add_import_module(Module, Base, Where) :-
    must_be(atom, Base),
    must_be(atom, Where),
    '$module_bases'(Module, Bases),
    (   memberchk(Base, Bases)
    ->  true
    ;   Where == start
    ->  '$set_module_bases'(Module, [Base|Bases])
    ;   Where == end
    ->  append(Bases, [Base], More),
        '$set_module_bases'(Module, More)
    ;   domain_error(import_type, Where)
    ).

%! delete_import_module(+Module, +Base)
%  Module no longer inherits directly from Base. Fails if it did not.
delete_import_module(Module, Base) :-
    must_be(atom, Base),
    '$module_bases'(Module, Bases),
    selectchk(Base, Bases, Fewer),
    '$set_module_bases'(Module, Fewer).

%! set_module(:Property)
%  With `base(Base)`, the module inherits from Base alone.
set_module(Qualified) :-
    strip_module(Qualified, Module, Property),
    must_be(compound, Property),
    (   Property = base(Base)
    ->  '$set_module_bases'(Module, [Base])
    ;   domain_error(module_property, Property)
    ).

%! in_temporary_module(?Module, :Setup, :Goal)
%  Runs Setup once and then Goal, with a new Module as their context, and removes it afterwards.
in_temporary_module(Module, Setup, Goal) :-
    (   var(Module)
    ->  gensym('tmp-', Module)
    ;   current_module(Module)
    ->  permission_error(make_temporary, module, Module)
    ;   true
    ),
    setup_call_cleanup('$set_module_bases'(Module, [user]),
                       ( once(@(Setup, Module)), @(Goal, Module) ),
                       '$destroy_module'(Module)).
