% Threads, message queues and mutexes, as SWI-Prolog has them.

:- module(threading,
          [ thread_create/2, thread_create/3, thread_join/1, thread_join/2, thread_exit/1,
            thread_property/2, is_thread/1, message_queue_create/1, message_queue_create/2,
            message_queue_property/2, thread_send_message/2, thread_send_message/3,
            thread_get_message/1, thread_get_message/2, thread_get_message/3, thread_peek_message/1,
            mutex_create/2, mutex_lock/1, with_mutex/2
          ]).

:- meta_predicate
    thread_create(0, -),
    thread_create(0, -, :),
    with_mutex(+, 0),
    run(0, +, 0).

%! thread_create(:Goal, -Thread)
%  Like thread_create/3. If Thread is an atom, that is its alias.
thread_create(Goal, Thread) :-
    must_be(callable, Goal),
    '$thread_create'(Goal, false, Thread).

%! thread_create(:Goal, -Thread, :Options)
%  Calls a copy of Goal once on a new thread. The options are alias(Atom), detached(Bool) and at_exit(Goal).
thread_create(Goal, Thread, Qualified) :-
    must_be(callable, Goal),
    must_be(var, Thread),
    strip_module(Qualified, Module, Options),
    known_options(Options, thread_option, [alias(atom), detached(boolean), at_exit(callable)]),
    ignore(memberchk(alias(Thread), Options)),
    ( memberchk(detached(Detached), Options) -> true ; Detached = false ),
    ( memberchk(at_exit(Last), Options) -> true ; Last = true ),
    '$thread_create'(run(Goal, Detached, Module:Last), Detached, Thread).

% Nobody will join a detached thread, so it says itself what went wrong.
run(Goal, false, Last) :-
    !,
    call_cleanup(once(Goal), Last).
run(Goal, true, Last) :-
    (   catch(call_cleanup(once(Goal), Last), Ball, true)
    ->  (   ( var(Ball) ; Ball = unwind(_) )
        ->  true
        ;   print_message(warning, format('a detached thread stopped with the exception ~q', [Ball]))
        )
    ;   print_message(warning, format('the goal of a detached thread failed: ~q', [Goal]))
    ).

known_options(Options, Domain, Types) :-
    must_be(list, Options),
    forall(member(Option, Options), known_option(Option, Domain, Types)).

known_option(Option, Domain, Types) :-
    must_be(nonvar, Option),
    (   Option =.. [Name, Value],
        Typed =.. [Name, Type],
        memberchk(Typed, Types)
    ->  must_be(Type, Value)
    ;   domain_error(Domain, Option)
    ).

%! thread_join(+Thread)
%  Waits for Thread, and raises thread_error(Thread, Status) unless its goal has succeeded.
thread_join(Thread) :-
    thread_join(Thread, Status),
    (   Status == true
    ->  true
    ;   throw(error(thread_error(Thread, Status), _))
    ).

%! thread_join(+Thread, -Status)
%  Waits for Thread to end with true, false, exception(Ball) or exited(Term), and forgets it.
thread_join(Thread, Status) :-
    (   '$try_join'(Thread, Ending)
    ->  Status = Ending
    ;   '$await'(infinite),
        thread_join(Thread, Status)
    ).

%! thread_exit(+Term)
%  Ends this thread with the status exited(Term), by throwing unwind(thread_exit(Term)).
thread_exit(Term) :-
    (   thread_self(main)
    ->  permission_error(exit, thread, main)
    ;   throw(unwind(thread_exit(Term)))
    ).

%! thread_property(?Thread, ?Property)
%  Property is status(Status), which may be running, detached(Bool) or alias(Atom).
thread_property(Thread, Property) :-
    '$threads'(Threads),
    (   var(Thread)
    ->  member(thread(Thread, Status, Detached), Threads)
    ;   memberchk(thread(Thread, Status, Detached), Threads)
    ->  true
    ;   existence_error(thread, Thread)
    ),
    ( atom(Thread) -> Named = [alias(Thread)] ; Named = [] ),
    Properties = [status(Status), detached(Detached)|Named],
    (   var(Property)
    ->  member(Property, Properties)
    ;   known_property(Property, thread_property, [status(_), detached(_), alias(_)]),
        memberchk(Property, Properties)
    ).

known_property(Property, Domain, Known) :-
    (   nonvar(Property),
        functor(Property, Name, Arity),
        functor(General, Name, Arity),
        \+ memberchk(General, Known)
    ->  domain_error(Domain, Property)
    ;   true
    ).

%! is_thread(@Term)
%  Term names a thread that has not been forgotten.
is_thread(Term) :-
    ground(Term),
    '$threads'(Threads),
    memberchk(thread(Term, _, _), Threads).

%! message_queue_create(?Queue)
%  Makes a queue. If Queue is an atom, that is its alias.
message_queue_create(Queue) :-
    '$queue_create'(0, Queue).

%! message_queue_create(-Queue, +Options)
%  Makes a queue. The options are alias(Atom), and max_size(Count), at which senders wait.
message_queue_create(Queue, Options) :-
    known_options(Options, queue_option, [alias(atom), max_size(nonneg)]),
    ignore(memberchk(alias(Queue), Options)),
    ( memberchk(max_size(Size), Options) -> true ; Size = 0 ),
    '$queue_create'(Size, Queue).

%! message_queue_property(+Queue, ?Property)
%  Property is size(Count), or alias(Atom).
message_queue_property(Queue, Property) :-
    known_property(Property, message_queue_property, [alias(_), size(_)]),
    message_queue_size(Queue, Size),
    (   atom(Queue),
        Property = alias(Queue)
    ;   Property = size(Size)
    ).

%! thread_send_message(+Queue, +Message)
%  Adds a copy of Message to Queue, which may be a thread. It waits while the queue is full.
thread_send_message(Queue, Message) :-
    send(Queue, Message, never).

%! thread_send_message(+Queue, +Message, +Options)
%  Like thread_send_message/2, but fails after timeout(Seconds) or at deadline(Stamp).
thread_send_message(Queue, Message, Options) :-
    deadline(Options, Deadline),
    send(Queue, Message, Deadline).

send(Queue, Message, Deadline) :-
    (   '$try_send'(Queue, Message)
    ->  true
    ;   await(Deadline),
        send(Queue, Message, Deadline)
    ).

%! thread_get_message(?Message)
%  Like thread_get_message/2, from this thread's own queue.
thread_get_message(Message) :-
    thread_self(Queue),
    receive(Queue, Message, never).

%! thread_get_message(+Queue, ?Message)
%  Takes the oldest message that unifies with Message out of Queue, and waits if there is none.
thread_get_message(Queue, Message) :-
    receive(Queue, Message, never).

%! thread_get_message(+Queue, ?Message, +Options)
%  Like thread_get_message/2, but fails after timeout(Seconds) or at deadline(Stamp).
thread_get_message(Queue, Message, Options) :-
    deadline(Options, Deadline),
    receive(Queue, Message, Deadline).

receive(Queue, Message, Deadline) :-
    (   '$try_receive'(Queue, Message)
    ->  true
    ;   await(Deadline),
        receive(Queue, Message, Deadline)
    ).

%! thread_peek_message(?Message)
%  Like thread_peek_message/2, in this thread's own queue.
thread_peek_message(Message) :-
    thread_self(Queue),
    thread_peek_message(Queue, Message).

deadline(Options, Deadline) :-
    known_options(Options, timeout_option, [timeout(number), deadline(number)]),
    get_time(Now),
    findall(Stamp, ( member(Option, Options), stamp(Option, Now, Stamp) ), Stamps),
    ( min_list(Stamps, Deadline) -> true ; Deadline = never ).

stamp(timeout(Seconds), Now, Stamp) :-
    Stamp is Now + Seconds.
stamp(deadline(Stamp), _, Stamp).

await(never) :-
    !,
    '$await'(infinite).
await(Deadline) :-
    get_time(Now),
    Left is Deadline - Now,
    Left > 0,
    '$await'(Left).

%! mutex_create(-Mutex, +Options)
%  Makes a mutex. The one option is alias(Atom).
mutex_create(Mutex, Options) :-
    known_options(Options, mutex_option, [alias(atom)]),
    ignore(memberchk(alias(Mutex), Options)),
    mutex_create(Mutex).

%! mutex_lock(+Mutex)
%  Waits until no other thread holds Mutex, and locks it. An atom that names none makes one.
mutex_lock(Mutex) :-
    (   mutex_trylock(Mutex)
    ->  true
    ;   '$seldom',
        catch(stand_in_line(Mutex), Ball, ( '$leave_line'(Mutex), throw(Ball) ))
    ).

stand_in_line(Mutex) :-
    (   '$lock_or_queue'(Mutex)
    ->  true
    ;   '$await'(infinite),
        stand_in_line(Mutex)
    ).

%! with_mutex(+Mutex, :Goal)
%  Calls Goal once while this thread holds Mutex.
with_mutex(Mutex, Goal) :-
    setup_call_cleanup(mutex_lock(Mutex), once(Goal), mutex_unlock(Mutex)).
