//! The state that the layers above keep in a machine, which sees it only as roots.
//!
//! Each service is made when it is first used, so that a new machine allocates next to nothing.

use std::cell::{Cell, OnceCell};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::ptr;

use super::{Atom, Term};

const SLOTS: usize = 32;

/// What a service keeps alive; by default, nothing.
pub trait Roots: Send + 'static {
    /// Visits each heap term once; the collector may change it.
    fn visit_terms(&mut self, _visit: &mut dyn FnMut(&mut Term)) {}
    /// Visits each atom held off the heap, those of stored terms included.
    fn visit_atoms(&self, _visit: &mut dyn FnMut(Atom)) {}
}

/// Names the service of type `S` in slot `N`, as in `machine.services[&DATABASE]`.
///
/// It is a `static`, whose address vouches for the type. Using two for one slot panics.
pub struct ServiceName<S, const N: usize>(
    #[expect(dead_code, reason = "it gives each an address of its own")] u8,
    PhantomData<fn() -> S>,
);

impl<S, const N: usize> ServiceName<S, N> {
    /// The name of a service.
    #[expect(clippy::new_without_default, reason = "only a static is of use")]
    pub const fn new() -> Self {
        ServiceName(0, PhantomData)
    }
}

/// The services of one machine.
#[derive(Default)]
pub struct Services([Place; SLOTS]);

#[derive(Default)]
struct Place {
    /// The address of the [`ServiceName`] that made the service; zero before.
    owner: Cell<usize>,
    service: OnceCell<Box<dyn Roots>>,
}

impl Place {
    #[inline(always)]
    fn fill<S: Roots + Default, const N: usize>(&self, slot: &'static ServiceName<S, N>) {
        let owner = ptr::from_ref(slot).addr();
        if self.owner.get() != owner {
            self.make(owner, || Box::new(S::default()));
        }
    }

    #[cold]
    #[inline(never)]
    fn make(&self, owner: usize, service: fn() -> Box<dyn Roots>) {
        assert!(
            self.service.set(service()).is_ok(),
            "two services in one slot"
        );
        self.owner.set(owner);
    }

    #[inline(always)]
    fn get<S: Roots + Default, const N: usize>(&self, slot: &'static ServiceName<S, N>) -> &S {
        self.fill(slot);
        // SAFETY: this slot made the service, and so it is an `S`.
        unsafe { &*ptr::from_ref(&**self.service.get().unwrap_unchecked()).cast() }
    }

    #[inline(always)]
    fn get_mut<S: Roots + Default, const N: usize>(
        &mut self,
        slot: &'static ServiceName<S, N>,
    ) -> &mut S {
        self.fill(slot);
        // SAFETY: as in `get`.
        unsafe { &mut *ptr::from_mut(&mut **self.service.get_mut().unwrap_unchecked()).cast() }
    }
}

impl<S: Roots + Default, const N: usize> Index<&'static ServiceName<S, N>> for Services {
    type Output = S;

    #[inline(always)]
    fn index(&self, slot: &'static ServiceName<S, N>) -> &S {
        self.0[N].get(slot)
    }
}

impl<S: Roots + Default, const N: usize> IndexMut<&'static ServiceName<S, N>> for Services {
    #[inline(always)]
    fn index_mut(&mut self, slot: &'static ServiceName<S, N>) -> &mut S {
        self.0[N].get_mut(slot)
    }
}

impl Services {
    /// The slots below this belong to a family of machines, and go with whichever runs.
    pub const FIRST_PRIVATE: usize = 19;

    /// Two services at once.
    #[inline]
    pub fn both<S: Roots + Default, const N: usize, T: Roots + Default, const M: usize>(
        &mut self,
        first: &'static ServiceName<S, N>,
        second: &'static ServiceName<T, M>,
    ) -> (&mut S, &mut T) {
        let [one, other] = self.0.get_disjoint_mut([N, M]).expect("two slots");
        (one.get_mut(first), other.get_mut(second))
    }

    pub(super) fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        let made = self.0.iter().filter_map(|place| place.service.get());
        made.for_each(|service| service.visit_atoms(visit));
    }

    pub(super) fn exchange_shared(&mut self, other: &mut Services) {
        self.0[..Services::FIRST_PRIVATE].swap_with_slice(&mut other.0[..Services::FIRST_PRIVATE]);
    }

    pub(super) fn made(&mut self) -> impl Iterator<Item = &mut Box<dyn Roots>> {
        self.0
            .iter_mut()
            .filter_map(|place| place.service.get_mut())
    }
}
