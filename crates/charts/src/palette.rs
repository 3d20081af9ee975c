//! Colours that stay apart under the common kinds of colour blindness.

use std::fmt;

use crate::Theme;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u32);

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl Colour {
    pub fn rgba(self) -> [u8; 4] {
        (self.0 << 8 | 0xff).to_be_bytes()
    }

    fn towards(self, other: Self, share: f64) -> Self {
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            let [from, to] = [self, other].map(|colour| f64::from(colour.rgba()[channel]));
            (from + (to - from) * share).round() as u32
        });
        Self(red << 16 | green << 8 | blue)
    }

    /// Black or white, whichever reads better on this colour.
    pub fn lettering(self) -> Self {
        let [red, green, blue, _] = self.rgba().map(|channel| f64::from(channel) / 255.0);
        let luminance = 0.2126 * red * red + 0.7152 * green * green + 0.0722 * blue * blue;
        Self(if luminance > 0.21 { 0 } else { 0xffffff })
    }
}

/// Okabe and Ito's seven, then five of Paul Tol's.
const CLUSTERS: [u32; 12] = [
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442, 0x5b4bb0, 0x999933,
    0x9a3065, 0xa8ddd0, 0x777777,
];
/// Dark enough to be read as text on white. Known labels look unlike clusters, since their colours
/// imply no match. With seven shapes, 91 labels get a pair of their own.
const CLASSES: [u32; 13] = [
    0x1f5fa8, 0xb3401a, 0x1b7837, 0x882288, 0x7a6400, 0x007080, 0xb01c55, 0x4b3ba8, 0x5c6b12,
    0x7a4a2a, 0x3d4f5f, 0xa8500a, 0x00695c,
];
const GREYS: [u32; 5] = [0x111111, 0xa4a4a4, 0x484848, 0xcccccc, 0x767676];

/// Past the end of the list, the same hues come lighter and then darker.
fn cycled(colours: &[u32], index: usize) -> Colour {
    let base = Colour(colours[index % colours.len()]);
    let (tint, share) = [(0, 0.0), (0xffffff, 0.5), (0, 0.35)][index / colours.len() % 3];
    base.towards(Colour(tint), share)
}

impl Theme {
    fn pick(self, light: u32, dark: u32) -> Colour {
        self.adapted(Colour(if self == Self::Dark { dark } else { light }))
    }

    fn adapted(self, colour: Colour) -> Colour {
        let [red, green, blue, _] = colour.rgba().map(u32::from);
        if self == Self::Grey {
            Colour((2 * red + 7 * green + blue) / 10 * 0x01_01_01)
        } else {
            colour
        }
    }

    pub(crate) fn paper(self) -> Colour {
        if self.is_print() { Colour(0xffffff) } else { self.pick(0xfcfcfa, 0x15191c) }
    }

    pub(crate) fn ink(self) -> Colour {
        self.pick(0x1d2327, 0xe6e8e6)
    }

    pub(crate) fn muted(self) -> Colour {
        self.pick(0x59636b, 0xa2acb3)
    }

    pub(crate) fn rule(self) -> Colour {
        self.pick(0xdcdedb, 0x333b41)
    }

    pub(crate) fn accent(self) -> Colour {
        self.pick(0x0b5f7c, 0x74c3df)
    }

    pub(crate) fn wash(self) -> Colour {
        self.pick(0xe4f0f4, 0x1a303a)
    }

    pub(crate) fn cluster(self, cluster: usize) -> Colour {
        cycled(
            if self == Self::Grey { &GREYS } else { &CLUSTERS },
            if self == Self::Grey { cluster % GREYS.len() } else { cluster },
        )
        .towards(Colour(0xffffff), if self == Self::Dark { 0.1 } else { 0.0 })
    }

    /// Each time that the greys come round again, areas get another pattern.
    pub(crate) fn pattern(self, part: usize) -> usize {
        if self == Self::Grey { part / GREYS.len() } else { 0 }
    }

    pub(crate) fn class(self, class: usize) -> Colour {
        match self {
            Self::Grey => self.cluster(class),
            Self::Dark => Colour(CLASSES[class % CLASSES.len()]).towards(Colour(0xffffff), 0.45),
            _ => Colour(CLASSES[class % CLASSES.len()]),
        }
    }

    pub(crate) fn class_as_text(self, class: usize) -> Colour {
        if self == Self::Grey { self.ink() } else { self.class(class) }
    }

    /// From nearly the paper's colour at 0 to the strongest at 1, steadily in lightness.
    pub(crate) fn ramp(self, strength: f64) -> Colour {
        let stops = match self {
            Self::Dark => [0x1c2328, 0x1c4d63, 0x2688a0, 0x7cc8c8, 0xf0f7dc],
            _ => [0xf4f5ea, 0xb5dcd3, 0x55a7b8, 0x1c6490, 0x0c2444],
        };
        let place = strength.clamp(0.0, 1.0) * 4.0;
        let below = (place as usize).min(3);
        self.adapted(Colour(stops[below]).towards(Colour(stops[below + 1]), place - below as f64))
    }
}

/// As `#rrggbb`. Clusters count from 0 here.
pub fn cluster_colour(cluster: usize, theme: Theme) -> String {
    theme.cluster(cluster).to_string()
}
