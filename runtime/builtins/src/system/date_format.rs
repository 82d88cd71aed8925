//! The conversions of `format_time/3`, in English.

use tz::DateTime;

const DAYS: [&str; 7] = [
    "Sunday",
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
];
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// `None` if the format has a conversion that is not known.
pub(super) fn lay_out(format: &str, date: &DateTime) -> Option<String> {
    let mut text = String::new();
    let mut characters = format.chars();
    while let Some(character) = characters.next() {
        if character != '%' {
            text.push(character);
            continue;
        }
        text += &match characters.next()? {
            ':' if characters.next()? == 'z' => offset(date, ":"),
            digits @ '1'..='9' if characters.next()? == 'f' => fraction(date, digits.to_digit(10)?),
            letter => convert(letter, date)?,
        };
    }
    Some(text)
}

fn convert(letter: char, date: &DateTime) -> Option<String> {
    let (week_day, year_day) = (u16::from(date.week_day()), date.year_day());
    let (day, month) = (
        DAYS[usize::from(week_day)],
        MONTHS[usize::from(date.month() - 1)],
    );
    let dial_hour = (date.hour() + 11) % 12 + 1;
    let half = if date.hour() < 12 { "am" } else { "pm" };
    Some(match letter {
        'a' => day[..3].to_owned(),
        'A' => day.to_owned(),
        'b' | 'h' => month[..3].to_owned(),
        'B' => month.to_owned(),
        'c' | '+' => lay_out("%a %b %e %T %Y", date)?,
        'C' => format!("{:02}", date.year().div_euclid(100)),
        'd' => format!("{:02}", date.month_day()),
        'D' | 'x' => lay_out("%m/%d/%y", date)?,
        'e' => format!("{:2}", date.month_day()),
        'f' => fraction(date, 6),
        'F' => lay_out("%Y-%m-%d", date)?,
        'G' => iso_week(date)?.0.to_string(),
        'H' => format!("{:02}", date.hour()),
        'I' => format!("{dial_hour:02}"),
        'j' => format!("{:03}", year_day + 1),
        'k' => format!("{:2}", date.hour()),
        'l' => format!("{dial_hour:2}"),
        'm' => format!("{:02}", date.month()),
        'M' => format!("{:02}", date.minute()),
        'n' => "\n".to_owned(),
        'p' => half.to_uppercase(),
        'P' => half.to_owned(),
        'r' => lay_out("%I:%M:%S %p", date)?,
        'R' => lay_out("%H:%M", date)?,
        's' => date.unix_time().to_string(),
        'S' => format!("{:02}", date.second()),
        't' => "\t".to_owned(),
        'T' | 'X' => lay_out("%H:%M:%S", date)?,
        'u' => ((week_day + 6) % 7 + 1).to_string(),
        'U' => format!("{:02}", (year_day + 7 - week_day) / 7),
        'V' => format!("{:02}", iso_week(date)?.1),
        'w' => week_day.to_string(),
        'W' => format!("{:02}", (year_day + 7 - (week_day + 6) % 7) / 7),
        'y' => format!("{:02}", date.year().rem_euclid(100)),
        'Y' => date.year().to_string(),
        'z' => offset(date, ""),
        'Z' => date.local_time_type().time_zone_designation().to_owned(),
        '%' => "%".to_owned(),
        _ => return None,
    })
}

fn fraction(date: &DateTime, digits: u32) -> String {
    format!("{:09}", date.nanoseconds())[..digits as usize].to_owned()
}

fn offset(date: &DateTime, separator: &str) -> String {
    let minutes = date.local_time_type().ut_offset() / 60;
    let sign = if minutes < 0 { '-' } else { '+' };
    format!(
        "{sign}{:02}{separator}{:02}",
        minutes.abs() / 60,
        minutes.abs() % 60
    )
}

/// The year and week of ISO 8601, which are those of the week's Thursday.
fn iso_week(date: &DateTime) -> Option<(i32, u16)> {
    let days_to_thursday = 3 - i64::from((date.week_day() + 6) % 7);
    let stamp = date.unix_time() + days_to_thursday * 86_400;
    let thursday = DateTime::from_timespec_and_local(stamp, 0, *date.local_time_type()).ok()?;
    Some((thursday.year(), thursday.year_day() / 7 + 1))
}
