//! A pricing service. The shop's rules are compiled, the catalogue is loaded once and shared by all
//! workers, and each request runs its customer's own rules in a sandbox.
//!
//! Run it with `cargo run --release -p pricing`, or give it the number of products.

use std::sync::{PoisonError, RwLock};
use std::time::Duration;
use std::{env, thread};

use ferrolog_runtime::{Error, Facts, Term};

ferrolog_runtime::include_prolog!(shop);

const WORKERS: usize = 8;
const CATEGORIES: [&str; 3] = ["tools", "food", "books"];

/// Each customer's name and rules, as they might come from a database.
const CUSTOMERS: [(&str, &str); 4] = [
    ("plain", ""),
    ("bulk", include_str!("../customers/bulk.pl")),
    ("curious", include_str!("../customers/curious.pl")),
    ("endless", include_str!("../customers/endless.pl")),
];

struct Request {
    customer: (&'static str, &'static str),
    product: &'static str,
    quantity: i64,
}

struct Service {
    catalogue: RwLock<Facts>,
}

fn load_catalogue(products: usize, least_cost: usize) -> Result<Facts, Error> {
    let mut loader = shop::engine()?;
    for number in 0..products {
        let (name, category) = (format!("p{number}"), CATEGORIES[number % CATEGORIES.len()]);
        let cost = least_cost + number % 50;
        loader.assert(Term::compound(
            "product",
            [Term::from(name), category.into(), cost.into()],
        ))?;
    }
    loader.into_facts()
}

impl Service {
    /// Requests that have begun finish on the catalogue that they began with.
    fn replace_catalogue(&self, new: Facts) {
        *self
            .catalogue
            .write()
            .unwrap_or_else(PoisonError::into_inner) = new;
    }

    /// A new engine for each request, so that no customer's rules meet another's.
    fn quote(&self, request: &Request, warnings: &mut Vec<String>) -> Result<Option<i64>, Error> {
        let catalogue = self
            .catalogue
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let mut engine = catalogue.engine()?;
        engine.sandbox(&["category/2", "list_price/2"])?;
        engine.set_step_limit(100_000);
        engine.set_time_limit(Duration::from_secs(30));
        engine.set_memory_limit(8 << 20);
        let (name, rules) = request.customer;
        *warnings = engine.load(name, rules)?;
        shop::quote(&mut engine, request.product, request.quantity).first()
    }

    fn answer(&self, request: &Request) -> String {
        let mut warnings = Vec::new();
        let outcome = match self.quote(request, &mut warnings) {
            Ok(Some(cents)) => format!("{}.{:02}", cents / 100, cents % 100),
            Ok(None) => "no such product".to_owned(),
            Err(error) => format!("refused: {error}"),
        };
        let Request {
            customer: (name, _),
            product,
            quantity,
        } = request;
        let warnings: String = warnings.iter().map(|it| format!("\n  {it}")).collect();
        format!("{name}, {quantity} of {product}: {outcome}{warnings}")
    }

    /// Shares the requests out among the workers, and prints the answers in order.
    fn serve(&self, requests: &[Request]) {
        thread::scope(|scope| {
            let shares = requests.chunks(requests.len().div_ceil(WORKERS).max(1));
            let work = |share: &[Request]| Vec::from_iter(share.iter().map(|it| self.answer(it)));
            let workers = Vec::from_iter(shares.map(|share| scope.spawn(move || work(share))));
            for worker in workers {
                let answers = worker.join().expect("a worker panicked");
                answers.iter().for_each(|answer| println!("{answer}"));
            }
        });
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let products = env::args().nth(1).map_or(Ok(200_000), |it| it.parse())?;
    let service = Service {
        catalogue: RwLock::new(load_catalogue(products, 200)?),
    };
    let orders = |customer| {
        [("p0", 2), ("p1", 100)].map(|(product, quantity)| Request {
            customer,
            product,
            quantity,
        })
    };
    let requests = Vec::from_iter(CUSTOMERS.into_iter().flat_map(orders));
    service.serve(&requests);

    println!("costs have risen");
    service.replace_catalogue(load_catalogue(products, 300)?);
    service.serve(&requests[..2]);
    Ok(())
}
