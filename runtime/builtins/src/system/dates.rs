//! Calendar dates. A stamp is the seconds since the start of 1970; offsets count west of UTC.

use std::cell::RefCell;
use std::rc::Rc;

use std::time::SystemTime;

use ferrolog_core::arithmetic::Number;
use ferrolog_core::clock;
use ferrolog_core::errors::{self, in_context};
use ferrolog_core::text::conversion::{expect_text, unify_atom_text};
use ferrolog_machine::{Machine, Outcome, Stop, Term, View};
use tz::{DateTime, LocalTimeType, TimeZone, UtcDateTime};

use super::date_format;

builtins! {
    /// DateTime is the local time, as `dt(Year, Month, Day, Hour, Minute, Second)`.
    effect "date_time" => date_time(date_time) reaches World;
    /// Date is Stamp as a `date/9` term in Zone: `local`, `'UTC'` or an offset.
    effect "stamp_date_time" => stamp_date_time(stamp, date, zone) reaches World;
    /// Stamp is the time of a `date/9` or `date/3` term, whose fields may overflow.
    effect "date_time_stamp" => date_time_stamp(date, stamp) reaches World;
    /// Text is a stamp or a date, laid out as `strftime` does.
    effect "$format_time" => format_time(format, time, text) reaches World;
}

/// The zone is read again only when `TZ` has changed.
fn local_zone(machine: &Machine) -> Rc<TimeZone> {
    type Named = (Option<String>, Rc<TimeZone>);
    thread_local! {
        static LATEST: RefCell<Option<Named>> = const { RefCell::new(None) };
    }
    let named = super::environment::variable(machine, "TZ");
    LATEST.with_borrow_mut(|latest| {
        latest.take_if(|it| it.0 != named);
        let (_, zone) = latest.get_or_insert_with(|| {
            let zone = named
                .as_deref()
                .map_or_else(TimeZone::local, TimeZone::from_posix_tz);
            (named, Rc::new(zone.unwrap_or_else(|_| TimeZone::utc())))
        });
        Rc::clone(zone)
    })
}

fn out_of_range(machine: &mut Machine) -> Stop {
    errors::representation_error(machine, atom!("time"))
}

/// The date of a stamp, at an offset or else locally.
fn date_of(machine: &mut Machine, stamp: f64, west: Option<i64>) -> Outcome<DateTime> {
    let seconds = stamp.floor() as i64;
    let nanoseconds = (((stamp - stamp.floor()) * 1e6).round() as u32 * 1000).min(999_999_999);
    let date = match west {
        None => DateTime::from_timespec(seconds, nanoseconds, (*local_zone(machine)).as_ref()).ok(),
        Some(west) => i32::try_from(-west)
            .ok()
            .and_then(|east| LocalTimeType::new(east, false, (east == 0).then_some(b"UTC")).ok())
            .and_then(|zone| DateTime::from_timespec_and_local(seconds, nanoseconds, zone).ok()),
    };
    date.filter(|_| stamp.is_finite())
        .ok_or_else(|| out_of_range(machine))
}

fn whole_fields(date: &DateTime) -> [Term; 6] {
    let [month, day, hour, minute, second] = [
        date.month(),
        date.month_day(),
        date.hour(),
        date.minute(),
        date.second(),
    ]
    .map(i32::from);
    [date.year(), month, day, hour, minute, second].map(|field| Term::int(field.into()))
}

/// A time as GNU Prolog's `dt/6` term.
pub(super) fn dt_term(machine: &mut Machine, time: SystemTime) -> Outcome<Term> {
    let date = date_of(machine, stamp_of(time), None)?;
    Ok(machine.heap.new_compound(atom!("dt"), &whole_fields(&date)))
}

pub(super) fn stamp_of(time: SystemTime) -> f64 {
    match time.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(after) => after.as_secs_f64(),
        Err(before) => -before.duration().as_secs_f64(),
    }
}

fn expect_float(machine: &mut Machine, term: Term) -> Outcome<f64> {
    let number = Number::from_term(&machine.heap, term);
    number
        .ok_or_else(|| errors::expected(machine, atom!("number"), term))?
        .to_float(machine)
}

fn date_time(machine: &mut Machine, date_time: Term) -> Outcome {
    match machine.heap.view(date_time) {
        View::Var | View::Compound(functor!("dt", 6)) => {}
        View::Compound(_) => {
            return Err(errors::domain_error(machine, atom!("date_time"), date_time));
        }
        _ => return Err(errors::type_error(machine, atom!("compound"), date_time)),
    }
    let now = dt_term(machine, SystemTime::UNIX_EPOCH + clock::since_epoch())?;
    machine.unify(date_time, now)
}

fn stamp_date_time(machine: &mut Machine, stamp: Term, date: Term, zone: Term) -> Outcome {
    let stamp = expect_float(machine, stamp)?;
    let unknown = atom!("-").term();
    let (west, mut labels) = match machine.heap.view(zone) {
        View::Var | View::Atom(atom!("local")) => (None, [unknown; 2]),
        View::Atom(atom!("UTC")) => (Some(0), [zone, unknown]),
        View::Int(west) => (Some(west), [unknown; 2]),
        _ => return Err(errors::domain_error(machine, atom!("timezone"), zone)),
    };
    let found = date_of(machine, stamp, west)?;
    let kind = found.local_time_type();
    if west.is_none() {
        machine.unify(zone, atom!("local").term())?;
        let is_summer = if kind.is_dst() {
            atom!("true")
        } else {
            atom!("false")
        };
        labels = [
            machine.atoms.intern(kind.time_zone_designation()).term(),
            is_summer.term(),
        ];
    }
    let mut fields = whole_fields(&found).to_vec();
    fields[5] = machine
        .heap
        .new_float(f64::from(found.second()) + (stamp - stamp.floor()));
    fields.push(Term::int(-i64::from(kind.ut_offset())));
    fields.extend(labels);
    let made = machine.heap.new_compound(atom!("date"), &fields);
    machine.unify(date, made)
}

/// The stamp of a date term, and its offset if it states one.
fn read_date(machine: &mut Machine, date: Term) -> Outcome<(f64, Option<i64>)> {
    if !matches!(
        machine.heap.functor(date),
        Some(functor!("date", 3) | functor!("date", 9))
    ) {
        return Err(errors::expected(machine, atom!("date"), date));
    }
    let arguments: Vec<Term> = (0..machine.heap.args(date).len())
        .map(|index| machine.heap.arg(date, index))
        .collect();
    let mut fields = [1970.0, 1.0, 1.0, 0.0, 0.0, 0.0];
    for (field, &argument) in fields.iter_mut().zip(&arguments) {
        if !argument.is_var() {
            *field = expect_float(machine, argument)?;
        }
    }
    let [year, month, day, hour, minute, second] = fields;
    let months = (year * 12.0 + month - 1.0) as i64;
    let month_start = i32::try_from(months.div_euclid(12))
        .ok()
        .and_then(|year| {
            UtcDateTime::new(year, months.rem_euclid(12) as u8 + 1, 1, 0, 0, 0, 0).ok()
        })
        .ok_or_else(|| out_of_range(machine))?;
    let wall = month_start.unix_time() as f64
        + (((day - 1.0) * 24.0 + hour) * 60.0 + minute) * 60.0
        + second;
    let is_utc = arguments.get(7) == Some(&atom!("UTC").term());
    if let Some(west) = arguments
        .get(6)
        .and_then(|west| west.as_int())
        .or(is_utc.then_some(0))
    {
        return Ok((wall + west as f64, Some(west)));
    }
    // The second round corrects a first guess that fell on the other side of a clock change.
    let mut stamp = wall;
    for _ in 0..2 {
        stamp = wall - f64::from(date_of(machine, stamp, None)?.local_time_type().ut_offset());
    }
    Ok((stamp, None))
}

fn date_time_stamp(machine: &mut Machine, date: Term, stamp: Term) -> Outcome {
    let (value, _) = read_date(machine, date)?;
    let value = machine.heap.new_float(value);
    machine.unify(stamp, value)
}

fn format_time(machine: &mut Machine, format: Term, time: Term, text: Term) -> Outcome {
    let laid_out = lay_out_time(machine, format, time);
    let laid_out = in_context(machine, functor!("format_time", 3), laid_out)?;
    unify_atom_text(machine, text, &laid_out)
}

fn lay_out_time(machine: &mut Machine, format: Term, time: Term) -> Outcome<String> {
    let (stamp, west) = match time.is_compound() {
        true => read_date(machine, time)?,
        false => (expect_float(machine, time)?, None),
    };
    let date = date_of(machine, stamp, west)?;
    date_format::lay_out(&expect_text(machine, format)?, &date)
        .ok_or_else(|| errors::domain_error(machine, atom!("time_format"), format))
}
