% Text as the bytes of UTF-8.

:- module(utf8, [utf8_codes//1, string_bytes/3]).

%! utf8_codes(?Codes)//
%  The bytes encode Codes.
utf8_codes(Codes) -->
    (   { Codes = [Code|Later] },
        ( { var(Code) } -> decoded(Code) ; encoded(Code) )
    ->  utf8_codes(Later)
    ;   { Codes = [] }
    ).

encoded(Code) -->
    (   { Code < 0x80 }
    ->  [Code]
    ;   { ( Code < 0x800 -> More = 1 ; Code < 0x10000 -> More = 2 ; More = 3 ),
          First is (0xFF80 >> More) /\ 0xFF \/ Code >> (6 * More)
        },
        [First],
        later_bytes(More, Code)
    ).

later_bytes(Count, Code) -->
    (   { Count =:= 0 }
    ->  []
    ;   { Left is Count - 1, Byte is 0x80 \/ (Code >> (6 * Left) /\ 0x3F) },
        [Byte],
        later_bytes(Left, Code)
    ).

decoded(Code) -->
    [First],
    (   { First < 0x80 }
    ->  { Code = First }
    ;   { First >= 0xC0, First < 0xF8,
          ( First < 0xE0 -> More = 1 ; First < 0xF0 -> More = 2 ; More = 3 ),
          Start is First /\ (0x3F >> More)
        },
        with_bytes(More, Start, Code)
    ).

with_bytes(Count, Start, Code) -->
    (   { Count =:= 0 }
    ->  { Code = Start }
    ;   [Byte],
        { Byte >> 6 =:= 2, Next is Start << 6 \/ (Byte /\ 0x3F), Left is Count - 1 },
        with_bytes(Left, Next, Code)
    ).

%! string_bytes(?String, ?Bytes, +Encoding)
%  Bytes encode String, in `utf8`, `text`, `utf16be`, `utf16le`, `iso_latin_1`, `octet` or `ascii`.
string_bytes(String, Bytes, Encoding) :-
    must_be(atom, Encoding),
    (   nonvar(String)
    ->  string_codes(String, Codes),
        in_encoding(Encoding, Codes, Found),
        Bytes = Found
    ;   must_be(list(between(0, 255)), Bytes),
        in_encoding(Encoding, Codes, Bytes),
        string_codes(String, Codes)
    ).

in_encoding(Encoding, Codes, Bytes) :-
    (   memberchk(Encoding, [utf8, text])
    ->  ( phrase(utf8_codes(Codes), Bytes) -> true ; representation_error(encoding) )
    ;   memberchk(Encoding-Limit, [iso_latin_1-255, octet-255, ascii-127])
    ->  Codes = Bytes,
        ( member(Code, Codes), Code > Limit -> representation_error(encoding) ; true )
    ;   memberchk(Encoding, [utf16be, utf16le])
    ->  ( phrase(utf16_codes(Codes, Encoding), Bytes) -> true ; representation_error(encoding) )
    ;   domain_error(encoding, Encoding)
    ).

utf16_codes(Codes, Order) -->
    (   { Codes = [Code|Later] },
        utf16_code(Code, Order)
    ->  utf16_codes(Later, Order)
    ;   { Codes = [] }
    ).

utf16_code(Code, Order) -->
    (   { var(Code) }
    ->  unit(High, Order),
        (   { High >> 10 =:= 0x36 }
        ->  unit(Low, Order),
            { Code is 0x10000 + (High - 0xD800) << 10 + Low - 0xDC00 }
        ;   { Code = High }
        )
    ;   { Code < 0x10000 }
    ->  unit(Code, Order)
    ;   { High is 0xD800 + (Code - 0x10000) >> 10, Low is 0xDC00 + Code mod 0x400 },
        unit(High, Order),
        unit(Low, Order)
    ).

unit(Unit, Order) -->
    ( { Order == utf16be } -> [High, Low] ; [Low, High] ),
    { var(Unit) -> Unit is High << 8 + Low ; divmod(Unit, 256, High, Low) }.
