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
pub struct Services {
    places: [Place; SLOTS],
    /// Asked about an empty slot. If that is shared with other threads, it waits for all that are.
    pub lender: Option<Box<dyn Fn(usize) -> Option<Services> + Send>>,
}

#[derive(Default)]
struct Place {
    /// The address of the [`ServiceName`] that made the service; zero before.
    owner: Cell<usize>,
    service: OnceCell<Box<dyn Roots>>,
}

impl Place {
    /// # Safety
    /// The place has been filled with an `S`.
    #[inline(always)]
    unsafe fn get_mut<S>(&mut self) -> &mut S {
        unsafe { &mut *ptr::from_mut(&mut **self.service.get_mut().unwrap_unchecked()).cast() }
    }

    fn put(&self, owner: usize, service: Box<dyn Roots>) {
        assert!(self.service.set(service).is_ok(), "a slot is taken");
        self.owner.set(owner);
    }
}

impl<S: Roots + Default, const N: usize> Index<&'static ServiceName<S, N>> for Services {
    type Output = S;

    #[inline(always)]
    fn index(&self, slot: &'static ServiceName<S, N>) -> &S {
        self.fill(slot);
        // SAFETY: this slot made the service, and so it is an `S`.
        unsafe { &*ptr::from_ref(&**self.places[N].service.get().unwrap_unchecked()).cast() }
    }
}

impl<S: Roots + Default, const N: usize> IndexMut<&'static ServiceName<S, N>> for Services {
    #[inline(always)]
    fn index_mut(&mut self, slot: &'static ServiceName<S, N>) -> &mut S {
        self.fill(slot);
        // SAFETY: as in `index`.
        unsafe { self.places[N].get_mut() }
    }
}

impl Services {
    /// The slots below this belong to a family of machines, and go with whichever runs.
    pub const FIRST_PRIVATE: usize = 20;

    /// Two services at once.
    #[inline]
    pub fn both<S: Roots + Default, const N: usize, T: Roots + Default, const M: usize>(
        &mut self,
        first: &'static ServiceName<S, N>,
        second: &'static ServiceName<T, M>,
    ) -> (&mut S, &mut T) {
        self.fill(first);
        self.fill(second);
        let [one, other] = self.places.get_disjoint_mut([N, M]).expect("two slots");
        // SAFETY: as in `index`.
        unsafe { (one.get_mut(), other.get_mut()) }
    }

    /// Whether a slot's service is here.
    pub fn has(&self, slot: usize) -> bool {
        self.places[slot].owner.get() != 0
    }

    /// Takes the services out of some slots.
    pub fn take(&mut self, is_taken: fn(usize) -> bool) -> Services {
        let take = |slot| is_taken(slot).then(|| std::mem::take(&mut self.places[slot]));
        let places = std::array::from_fn(take).map(Option::unwrap_or_default);
        let lender = None;
        Services { places, lender }
    }

    #[inline(always)]
    fn fill<S: Roots + Default, const N: usize>(&self, slot: &'static ServiceName<S, N>) {
        let owner = ptr::from_ref(slot).addr();
        if self.places[N].owner.get() != owner {
            self.make(N, owner, || Box::new(S::default()));
        }
    }

    #[cold]
    #[inline(never)]
    fn make(&self, slot: usize, owner: usize, service: fn() -> Box<dyn Roots>) {
        if let Some(lent) = self.lender.as_ref().and_then(|lender| lender(slot)) {
            for (place, Place { owner, service }) in self.places.iter().zip(lent.places) {
                if let Some(service) = service.into_inner() {
                    place.put(owner.get(), service);
                }
            }
        }
        if self.places[slot].owner.get() != owner {
            self.places[slot].put(owner, service());
        }
    }

    pub(super) fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        let made = self.places.iter().filter_map(|place| place.service.get());
        made.for_each(|service| service.visit_atoms(visit));
    }

    pub(super) fn exchange_shared(&mut self, other: &mut Services) {
        let shared = ..Services::FIRST_PRIVATE;
        self.places[shared].swap_with_slice(&mut other.places[shared]);
        std::mem::swap(&mut self.lender, &mut other.lender);
    }

    pub(super) fn made(&mut self) -> impl Iterator<Item = &mut Box<dyn Roots>> {
        self.places
            .iter_mut()
            .filter_map(|place| place.service.get_mut())
    }
}
