//! Choices that users pick by name, and the hint given for a name that is not one of them.

pub trait Named: Copy + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn names() -> impl Iterator<Item = &'static str> + Clone {
        Self::ALL.iter().map(|choice| choice.name())
    }

    /// The choice with this name, ignoring letter case and surrounding spaces.
    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name.trim()))
    }
}

/// Declares an enum together with the name that files and flags use for each variant.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $enum:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $enum {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $crate::base::text::Named for $enum {
            const ALL: &'static [Self] = &[$(Self::$variant,)+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }
    };
}
pub(crate) use named_enum;

/// Declares a [`named_enum`] as a table, with a row for each variant. Each column becomes a method of its name.
macro_rules! table_enum {
    ($(#[$meta:meta])* pub enum $enum:ident {
        $($variant:ident = $name:literal $row:tt)+
    }
    columns {
        $($(#[$column_meta:meta])* $visibility:vis $column:ident: $type:ty,)+
    }) => {
        $crate::base::text::named_enum! { $(#[$meta])* pub enum $enum { $($variant = $name,)+ } }

        // The block keeps `Row` out of the caller's module.
        const _: () = {
            struct Row {
                $($column: $type,)+
            }

            fn row(choice: $enum) -> &'static Row {
                match choice {
                    $($enum::$variant => &Row $row,)+
                }
            }

            impl $enum {
                $($(#[$column_meta])* $visibility fn $column(self) -> $type { row(self).$column })+
            }
        };
    };
}
pub(crate) use table_enum;

/// The choice most like `given`, if any is alike enough to be what was meant.
pub fn nearest<'a>(given: &str, choices: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const ALIKE: f64 = 0.75;
    let comparable = |text: &str| super::one_line(text, 60).to_lowercase();
    let given = comparable(given);
    // In a word as short as `run`, one slip is too much for Jaro-Winkler.
    let likeness = |choice: &str| {
        let one_slip = given.len() >= 3 && strsim::osa_distance(&given, choice) <= 1;
        strsim::jaro_winkler(&given, choice).max(if one_slip { 0.9 } else { 0.0 })
    };
    choices
        .map(|choice| (likeness(&comparable(choice)), choice))
        .filter(|(likeness, _)| *likeness >= ALIKE)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, choice)| choice)
}

/// The remedy for an unknown name: the nearest choice, or else the list of them.
pub fn suggest<'a>(given: &str, choices: impl Iterator<Item = &'a str> + Clone) -> String {
    const MOST_LISTED: usize = 50;
    if let Some(choice) = nearest(given, choices.clone()) {
        return format!("Did you mean `{}`?", super::one_line(choice, 60));
    }
    let more = if choices.clone().nth(MOST_LISTED).is_some() { ", and more" } else { "" };
    let listed: Vec<String> = choices.take(MOST_LISTED).map(|c| super::one_line(c, 60)).collect();
    format!("Choose from: {}{more}.", listed.join(", "))
}
