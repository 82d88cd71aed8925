//! Compiles the assignments, and the programs that the tests and the benchmark call.

use ferrolog_compiler::{Build, Dialect, Error};

fn main() -> Result<(), Error> {
    Build::new()
        .file("prolog/relatives.pl")
        .file("../prolog_src/family.pl")
        .export("father(+atom, -atom)")
        .export("sister(+atom, -atom)")
        .export_as("is_sister", "sister(+atom, +atom)")
        .export("niece(-atom, -atom)")
        .export("cousin(+atom, -atom)")
        .export("grandparent(+atom, -atom)")
        .compile("family")?;
    Build::new()
        .file("../prolog_src/hexagon.pl")
        .export("hexagon(-list(int))")
        .compile("hexagon")?;
    Build::new()
        .files(["../prolog_src/hexagon.pl", "prolog/hexagon_split.pl"])
        .export("split(+int, +int, -int)")
        .compile("hexagon_split")?;
    Build::new()
        .file("../prolog_src/bourree.pl")
        .export("bourree(+term, +list(term), +list(term), -term)")
        .compile("bourree")?;
    Build::new()
        .files(["../prolog_src/courses.pl", "../prolog_src/data/courses.pl"])
        .export("fc_course(-list(atom))")
        .export("imprereq(+atom, -list(atom))")
        .export("students(+atom, -list(atom))")
        .export("students_prereq(-list(atom))")
        .export("allprereq(+atom, -list(atom))")
        .export("student_teach(+atom, -list(atom))")
        .compile("courses")?;
    Build::new()
        .files(["../prolog_src/mapcolor.pl", "../prolog_src/data/europe.p"])
        .export("mapcolor(-list(list(atom)))")
        .export("is_adjacent(-atom, -atom)")
        .compile("mapcolor")?;
    Build::new()
        .files([
            "../prolog_src/translate.pl",
            "../prolog_src/data/numbers.pl",
        ])
        .export("listE2F(+list(atom), -list(atom))")
        .export_as("list_f2e", "listE2F(-list(atom), +list(atom))")
        .compile("translate")?;
    Build::new()
        .file("prolog/samples.pl")
        .dialect(Dialect::Swi)
        .export("father(+atom, -atom)")
        .export("add(+int, +int, -int)")
        .export("mean(+list(float), -float)")
        .export("first_words(+list(list(atom)), -list(atom))")
        .export("row_sums(+list(list(int)), -list(int))")
        .export("mixed(-int)")
        .export("natural(-int)")
        .export("count(+int, -int)")
        .export("depth(+int, -int)")
        .export("spin")
        .export("grow")
        .export("type(+term, -atom)")
        .export("is_long(+string, -bool)")
        .export("stock_of(+atom, -int)")
        .export("shapes:area(+term, -float)")
        .compile("samples")
}
