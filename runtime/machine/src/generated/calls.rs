//! Tail calls of code that has just the parameters that it uses.

use std::ptr::with_exposed_provenance;

use crate::{Code, Exit, Machine, PARAMETERS, Term};

macro_rules! calls {
    ($($call:ident $variant:ident($($argument:ident: $term:ty),*);)*) => {
        /// The general version of a predicate, by the number of its parameters.
        #[derive(Clone, Copy)]
        #[expect(missing_docs)]
        pub enum Function {
            $($variant(unsafe fn(&mut Machine $(, $term)*) -> Exit),)*
            /// Any further arguments are in the registers.
            Wide(Code),
        }

        impl Machine {
            /// Runs a function on the registers, as part of a jump that has been paid for.
            #[inline(always)]
            pub fn go_on_with(&mut self, function: Function) -> Exit {
                match function {
                    $(Function::$variant(code) => {
                        let [$($argument,)* ..] = self.parameters();
                        // SAFETY: the caller passes the arguments that the code takes.
                        unsafe { code(self $(, $argument)*) }
                    })*
                    Function::Wide(code) => self.go_on_with_registers(code),
                }
            }

            $(/// Tail-calls a function, or goes to a safe point first if there is no fuel.
            #[inline(always)]
            pub unsafe fn $call(
                &mut self,
                code: unsafe fn(&mut Machine $(, $term)*) -> Exit
                $(, $argument: $term)*
            ) -> Exit {
                type Callee = unsafe fn(&mut Machine $(, $term)*) -> Exit;
                #[cold]
                #[inline(never)]
                fn pause(machine: &mut Machine $(, $argument: $term)*, code: Callee) -> Exit {
                    let all = [Term::count((code as *const ()).expose_provenance()) $(, $argument)*];
                    machine.registers[..all.len()].copy_from_slice(&all);
                    let resume: Code = |machine, address, a, b, c, d| {
                        let [$($argument,)* ..] = [a, b, c, d];
                        let address: *const () = with_exposed_provenance(address.to_count());
                        // SAFETY: it is the address of this callee, with its arguments.
                        unsafe { std::mem::transmute::<*const (), Callee>(address)(machine $(, $argument)*) }
                    };
                    // Hidden from the optimiser, which would otherwise undo its callers' tail calls.
                    Err(std::hint::black_box(machine.pause(resume, all.len())))
                }
                if self.spend_fuel() { code(self $(, $argument)*) } else { pause(self $(, $argument)*, code) }
            })*
        }
    };
}

calls! {
    call0 Of0();
    call1 Of1(a: Term);
    call2 Of2(a: Term, b: Term);
    call3 Of3(a: Term, b: Term, c: Term);
    call4 Of4(a: Term, b: Term, c: Term, d: Term);
}

impl Machine {
    /// Puts arguments in the first registers.
    #[inline(always)]
    pub fn set_registers<const N: usize>(&mut self, arguments: [Term; N]) {
        const { assert!(N <= crate::MAX_PREDICATE_ARITY) };
        // SAFETY: there are more registers than that.
        unsafe { *self.registers.as_mut_ptr().cast() = arguments };
    }

    /// Tail-calls a built-in, or a function with all five parameters.
    #[inline(always)]
    pub unsafe fn call<const N: usize>(&mut self, code: Code, arguments: [Term; N]) -> Exit {
        let get = |index: usize| *arguments.get(index).unwrap_or(&Term::UNUSED);
        let (a, b, c, d, e) = (get(0), get(1), get(2), get(3), get(4));
        if N > PARAMETERS {
            self.registers[PARAMETERS..N].copy_from_slice(&arguments[PARAMETERS..]);
        }
        if self.spend_fuel() {
            return code(self, a, b, c, d, e);
        }
        self.pause(code, N);
        self.pause_with(a, b, c, d, e)
    }
}
