//! Arithmetic on small integers and floats, in line. Everything else bails.

use ferrolog_core::arithmetic::{self, has_value, is_evaluable};

use super::draft::Expr;
use super::executor::{Executor, Tier};
use super::state::{AbstractTerm, Flow, Known, Value};
use crate::ir::{Arithmetic, Method, Primitive};
use crate::prolog::{Comparator, Form, Name, Term};

/// The result of an expression.
#[derive(Clone)]
pub enum Evaluated {
    /// A tagged small integer.
    Int(Expr),
    /// A `Number`, with what it probably is.
    Number(Expr, AbstractTerm),
}

/// The method for a function that takes integers only.
fn integer_method(function: &str, arity: usize) -> Option<Arithmetic> {
    Some(match (function, arity) {
        ("//", 2) => Arithmetic::Quotient,
        ("rem", 2) => Arithmetic::Remainder,
        ("mod", 2) => Arithmetic::Modulo,
        ("div", 2) => Arithmetic::FloorQuotient,
        ("/\\", 2) => Arithmetic::BitAnd,
        ("\\/", 2) => Arithmetic::BitOr,
        ("xor", 2) => Arithmetic::BitXor,
        ("<<", 2) => Arithmetic::ShiftLeft,
        (">>", 2) => Arithmetic::ShiftRight,
        ("\\", 1) => Arithmetic::Complement,
        _ => return None,
    })
}

/// The method for a function that keeps integers integers and floats floats.
fn numeric_method(function: &str, arity: usize) -> Option<Arithmetic> {
    Some(match (function, arity) {
        ("+", 2) => Arithmetic::Plus,
        ("-", 2) => Arithmetic::Minus,
        ("*", 2) => Arithmetic::Times,
        ("min", 2) => Arithmetic::Minimum,
        ("max", 2) => Arithmetic::Maximum,
        ("-", 1) => Arithmetic::Negated,
        ("abs", 1) => Arithmetic::Absolute,
        _ => return None,
    })
}

fn applied(method: Arithmetic, mut operands: Vec<Expr>) -> Expr {
    let receiver = operands.remove(0);
    Expr::Method(Box::new(receiver), Method::Arithmetic(method), operands)
}

impl Evaluated {
    pub fn widened(&self) -> Expr {
        match self {
            Evaluated::Int(word) => word.clone().method(Method::Widen, []),
            Evaluated::Number(number, _) => number.clone(),
        }
    }

    pub fn guess(&self) -> AbstractTerm {
        match self {
            Evaluated::Int(_) => AbstractTerm::INTEGER,
            Evaluated::Number(_, guess) => *guess,
        }
    }
}

impl<F: Form> Executor<'_, F> {
    /// The value of the right side of `is/2`.
    pub fn evaluate_fully(&mut self, expression: &Term, hint: &str) -> Flow<Value> {
        let evaluated = self.evaluate(expression, hint)?;
        Ok(self.finished(evaluated, hint))
    }

    pub fn finished(&mut self, evaluated: Evaluated, hint: &str) -> Value {
        match evaluated {
            Evaluated::Number(number, guess) if guess.has_floats => {
                let number = Some(self.checked(hint, number.method(Method::Finite, [])));
                Value {
                    term: None,
                    number,
                    ..Value::new(Expr::UNUSED, Known::Bound, guess)
                }
            }
            integer => Value::new(self.narrowed(&integer), Known::Int, AbstractTerm::INTEGER),
        }
    }

    /// The condition for an arithmetic comparison.
    pub fn comparison(&mut self, comparator: Comparator, left: &Term, right: &Term) -> Flow<Expr> {
        let order = match (self.evaluate(left, "left")?, self.evaluate(right, "right")?) {
            (Evaluated::Int(left), Evaluated::Int(right)) => left.method(Method::Order, [right]),
            (left, right) => self.checked(
                "order",
                left.widened().method(Method::Order, [right.widened()]),
            ),
        };
        Ok(order.method(Method::Satisfies(comparator), []))
    }

    pub fn evaluate(&mut self, expression: &Term, hint: &str) -> Flow<Evaluated> {
        match self.state.walk(expression).clone() {
            integer @ Term::Int(_) => Ok(Evaluated::Int(Expr::Term(integer))),
            Term::Float(bits) => Ok(Evaluated::Number(Expr::Float(bits), AbstractTerm::FLOAT)),
            Term::Var(_) => self.operand(expression),
            Term::Atom(name) => self.function(&name, &[], hint),
            Term::Compound(name, operands) => self.function(&name, &operands, hint),
            Term::Constant(_) => Err(self.bail()),
        }
    }

    fn operand(&mut self, term: &Term) -> Flow<Evaluated> {
        let Some(value) = self.state.value(term).cloned() else {
            return Err(self.bail());
        };
        let guess = self.guess(term).closed();
        if let Some(number) = value.number {
            return Ok(Evaluated::Number(number, guess));
        }
        if guess.is_expression
            && !guess.has_floats
            && self.tier == Tier::Specialised
            && value.known != Known::Int
        {
            let load = Expr::machine(Primitive::IntValue, [self.build(term)]);
            return Ok(Evaluated::Int(self.checked(&self.hint_for(term), load)));
        }
        if value.known == Known::Int || !guess.has_floats {
            return Ok(Evaluated::Int(self.inspect_int(term)));
        }
        let load = Expr::machine(
            if guess.has_integers {
                Primitive::Number
            } else {
                Primitive::Float
            },
            [self.build(term)],
        );
        let number = self.checked(&self.hint_for(term), load);
        if let Some(value) = self.state.value_mut(term) {
            (value.number, value.guess) = (Some(number.clone()), guess);
        }
        Ok(Evaluated::Number(number, guess))
    }

    fn narrowed(&mut self, evaluated: &Evaluated) -> Expr {
        match evaluated {
            Evaluated::Int(word) => word.clone(),
            Evaluated::Number(number, _) => {
                self.checked("integer", number.clone().method(Method::Narrow, []))
            }
        }
    }

    /// The method and the operands of a sum, a difference or a product.
    fn ring_operation(&self, expression: &Term) -> Option<(Arithmetic, [Term; 2])> {
        let (name, [left, right]) = self.state.walk(expression).callable()? else {
            return None;
        };
        let method = numeric_method(name.text(), 2)?;
        matches!(
            method,
            Arithmetic::Plus | Arithmetic::Minus | Arithmetic::Times
        )
        .then(|| (method, [left.clone(), right.clone()]))
    }

    fn has_product(&self, expression: &Term) -> bool {
        self.ring_operation(expression)
            .is_some_and(|(method, operands)| {
                method == Arithmetic::Times || operands.iter().any(|it| self.has_product(it))
            })
    }

    /// The value of an integer expression, in 128 bits.
    fn wide(&mut self, expression: &Term) -> Flow<Expr> {
        let Some((method, [left, right])) = self
            .ring_operation(expression)
            .filter(|_| self.has_product(expression))
        else {
            let small = self.evaluate(expression, "operand")?;
            return Ok(self.narrowed(&small).method(Method::Wide, []));
        };
        let operands = vec![self.wide(&left)?, self.wide(&right)?];
        Ok(self.checked("operand", applied(method, operands)))
    }

    fn function(&mut self, name: &Name, terms: &[Term], hint: &str) -> Flow<Evaluated> {
        let (function, arity) = (name.text(), terms.len());
        if *name == Name::Cons
            || arity > 2
            || !is_evaluable(function, arity)
            || has_value(function, arity, arithmetic::Value::Volatile)
        {
            return Err(self.bail());
        }
        if let Some(method @ (Arithmetic::Modulo | Arithmetic::BitAnd | Arithmetic::ShiftRight)) =
            integer_method(function, arity)
            && self.has_product(&terms[0])
        {
            let left = self.wide(&terms[0])?;
            let right = self.evaluate(&terms[1], "operand")?;
            let operands = vec![left, self.narrowed(&right)];
            return Ok(Evaluated::Int(
                self.checked(hint, applied(method, operands)),
            ));
        }
        let operands: Vec<Evaluated> = terms
            .iter()
            .map(|term| self.evaluate(term, "operand"))
            .collect::<Flow<_>>()?;
        let are_integers = operands
            .iter()
            .all(|operand| matches!(operand, Evaluated::Int(_)));
        let choices = self.program.dialect.choices();
        let on_integers = match (function, arity) {
            ("^", 2) => Some(Arithmetic::Power),
            ("**", 2) if choices.integer_power => Some(Arithmetic::Power)
                .filter(|_| matches!(self.state.walk(&terms[1]), Term::Int(0..))),
            ("sign", 1) => Some(Arithmetic::Sign),
            _ => numeric_method(function, arity),
        };
        if let Some(method) =
            integer_method(function, arity).or(on_integers.filter(|_| are_integers))
        {
            let words = operands
                .iter()
                .map(|operand| self.narrowed(operand))
                .collect();
            return Ok(Evaluated::Int(self.checked(hint, applied(method, words))));
        }
        let has_float = operands.iter().any(|operand| !operand.guess().has_integers);
        let contagious = if has_float {
            AbstractTerm::FLOAT
        } else {
            AbstractTerm::NUMBER
        };
        let mut numbers: Vec<Expr> = operands.iter().map(Evaluated::widened).collect();
        let (operation, guess) = match (function, numeric_method(function, arity)) {
            ("min" | "max", Some(method)) => (
                applied(method, numbers),
                operands[0].guess().join(operands[1].guess()),
            ),
            (_, Some(method)) => (applied(method, numbers), contagious),
            ("/", _) if choices.exact_division => {
                (Expr::Machine(Primitive::ExactRatio, numbers), contagious)
            }
            ("/", _) => (applied(Arithmetic::Ratio, numbers), AbstractTerm::FLOAT),
            ("sqrt", _) => (
                applied(Arithmetic::SquareRoot, numbers),
                AbstractTerm::FLOAT,
            ),
            ("float", _) => (applied(Arithmetic::ToFloat, numbers), AbstractTerm::FLOAT),
            _ => {
                numbers.resize(2, Expr::Float(0));
                numbers.insert(0, Expr::Functor(name.clone(), arity));
                let guess = if has_value(function, arity, arithmetic::Value::Integer) {
                    AbstractTerm::INTEGER
                } else if has_value(function, arity, arithmetic::Value::Float) {
                    AbstractTerm::FLOAT
                } else {
                    AbstractTerm::NUMBER
                };
                (Expr::Machine(Primitive::Apply, numbers), guess)
            }
        };
        let result = Evaluated::Number(self.checked(hint, operation), guess);
        Ok(if guess.has_floats {
            result
        } else {
            Evaluated::Int(self.narrowed(&result))
        })
    }
}
