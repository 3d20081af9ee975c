//! What the address says, in its fragment. Links in this form must keep working.

use std::collections::BTreeMap;
use std::sync::Arc;

use textkin_likeness::Distance;
use textkin_session::saved::{settings_from_json, settings_to_json};
use textkin_studies::Settings;

use super::{Sample, View};

/// Where an analysis comes from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Origin {
    /// The first screen.
    #[default]
    Nowhere,
    /// One of the user's analyses, by an id that says nothing of it.
    Own(String),
    Sample(Sample),
    /// A whole analysis, packed by [`textkin_session::saved::link_of`].
    Link(Arc<str>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub origin: Origin,
    pub view: Option<View>,
    /// The options within views, by their titles.
    pub choices: BTreeMap<String, String>,
    /// Clusters' numbers, each with the name of a member, where earlier results have set them.
    pub numbers: Vec<(usize, String)>,
    /// Whether Back or Forward led here.
    pub is_revisited: bool,
    /// These three replace the sample's or the link's own.
    k: Option<Option<usize>>,
    distance: Option<Distance>,
    settings: Option<Settings>,
    /// Why some of it could not be read.
    pub fault: Option<String>,
}

/// A link to pass on lies between these, so that one which was cut short is known.
const OPENING: &str = "v=2&";
const CLOSING: &str = "&end";
const CUT_SHORT: &str = "This link is incomplete; mail and chat programs sometimes cut long ones. What it shows \
                         may not be what was meant, so ask for it again.";

impl Route {
    pub fn to(origin: Origin) -> Self {
        Self { origin, ..Self::default() }
    }

    /// Records how `settings` differ from those that the origin came with.
    #[must_use]
    pub fn with_changes(self, original: &Settings, settings: &Settings) -> Self {
        let others = |settings: &Settings| Settings {
            k: None,
            distance: original.distance,
            ..settings.clone()
        };
        let k = (settings.k != original.k).then_some(settings.k);
        Self {
            k,
            distance: (settings.distance != original.distance).then_some(settings.distance),
            settings: (others(settings) != others(original)).then(|| others(settings)),
            ..self
        }
    }

    pub fn apply(&self, original: &Settings) -> Settings {
        let settings = self.settings.as_ref().unwrap_or(original).clone();
        Settings {
            k: self.k.unwrap_or(original.k),
            distance: self.distance.unwrap_or(settings.distance),
            ..settings
        }
    }

    /// Keys that are not known are passed over.
    pub fn parse(fragment: &str) -> Self {
        let (mut route, fragment) = (Self::default(), fragment.trim_start_matches('#'));
        let mut is_cut = fragment.starts_with(&OPENING[..3]) && !fragment.ends_with(CLOSING);
        for (key, value) in form_urlencoded::parse(fragment.as_bytes()) {
            match &*key {
                "sample" => match Sample::from_id(&value) {
                    Some(sample) => route.origin = Origin::Sample(sample),
                    None => is_cut = true,
                },
                "data" => route.origin = Origin::Link(value.into()),
                "analysis" => route.origin = Origin::Own(value.into()),
                "view" => {
                    route.view = View::from_id(&value);
                    is_cut |= route.view.is_none();
                }
                "with" => route.choices.extend(
                    value.split_once(':').map(|(title, value)| (title.into(), value.into())),
                ),
                "cluster" => {
                    route.numbers.extend(value.split_once(':').and_then(|(number, member)| {
                        Some((
                            usize::from(number.parse::<u16>().ok()?.checked_sub(1)?),
                            member.into(),
                        ))
                    }))
                }
                "k" if value.is_empty() => is_cut = true,
                "k" => route.k = Some(value.parse().ok()),
                "distance" => match settings_from_json(&format!(r#"{{"distance":{value:?}}}"#)) {
                    Ok(settings) => route.distance = Some(settings.distance),
                    Err(problem) => route.fault = Some(problem.message),
                },
                "settings" => match settings_from_json(&value) {
                    Ok(settings) => route.settings = Some(settings),
                    Err(problem) => route.fault = Some(problem.message),
                },
                _ => {}
            }
        }
        if is_cut {
            route.fault = Some(CUT_SHORT.to_owned());
        }
        route
    }

    pub fn fragment_to_pass_on(&self) -> String {
        format!("#{OPENING}{}{CLOSING}", &self.fragment()[1..])
    }

    pub fn fragment(&self) -> String {
        let mut pairs = form_urlencoded::Serializer::new(String::new());
        match &self.origin {
            Origin::Sample(sample) => _ = pairs.append_pair("sample", sample.about().id),
            Origin::Own(id) => _ = pairs.append_pair("analysis", id),
            Origin::Nowhere | Origin::Link(_) => {}
        }
        pairs.extend_pairs(self.view.map(|view| ("view", view.id())));
        pairs.extend_pairs(
            self.k.map(|k| ("k", k.map_or_else(|| "auto".to_owned(), |k| k.to_string()))),
        );
        pairs.extend_pairs(self.distance.map(|distance| ("distance", distance.id())));
        pairs.extend_pairs(
            self.settings.as_ref().map(|settings| ("settings", settings_to_json(settings))),
        );
        pairs.extend_pairs(
            self.choices.iter().map(|(title, value)| ("with", format!("{title}:{value}"))),
        );
        pairs.extend_pairs(
            self.numbers
                .iter()
                .map(|(number, member)| ("cluster", format!("{}:{member}", number + 1))),
        );
        if let Origin::Link(data) = &self.origin {
            pairs.append_pair("data", data);
        }
        format!("#{}", pairs.finish())
    }
}

#[cfg(test)]
mod tests {
    use textkin_telling::Section;

    use super::*;

    #[test]
    fn a_link_as_published_keeps_its_meaning() {
        let link =
            "#sample=three-blobs&view=how-many&k=4&settings=%7B%22distance%22%3A%22corrected%22%7D";
        let route = Route::parse(link);
        assert_eq!(
            (&route.origin, route.view),
            (&Origin::Sample(Sample::ThreeBlobs), Some(View::Section(Section::HowMany)))
        );
        let settings = route.apply(&Settings::default());
        assert_eq!((settings.k, settings.distance), (Some(4), Distance::Corrected));
        assert_eq!(Route::parse(&route.fragment()), route);

        let distance =
            |link: &str| Route::parse(link).apply(&Sample::SixLanguages.settings()).distance;
        assert_eq!(distance("#sample=six-languages"), Distance::Ncd);
    }

    #[test]
    fn the_first_screen_offers_every_sample_with_the_recommended_distance() {
        let links =
            include_str!("../../index.html").split("href=\"").filter(|it| it.starts_with('#'));
        let routes =
            links.map(|link| Route::parse(&link.split('"').next().unwrap().replace("&amp;", "&")));
        let expected = Sample::ALL.map(|sample| Route {
            distance: sample.generated().is_none().then(|| Settings::default().distance),
            ..Route::to(Origin::Sample(sample))
        });
        assert_eq!(routes.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn going_back_to_the_defaults_overrides_a_samples_own_settings() {
        let original = Sample::Elongated.settings();
        let route = Route::to(Origin::Sample(Sample::Elongated))
            .with_changes(&original, &Settings::default());
        assert_eq!(Route::parse(&route.fragment()).apply(&original), Settings::default());
    }

    #[test]
    fn a_link_that_is_cut_anywhere_says_so() {
        let mut route =
            Route::parse("#sample=elongated&view=map&k=12&cluster=3:a&with=Colour+by:k-means");
        assert_eq!(route.choices["Colour by"], "k-means");
        let link = route.fragment_to_pass_on();
        assert_eq!(Route::parse(&link), route);
        for end in 4..link.len() {
            assert!(Route::parse(&link[..end]).fault.is_some(), "{}", &link[..end]);
        }
        route = Route::parse("#sample=none&view=%FF&=&x");
        assert_eq!((route.origin, route.fault.is_some()), (Origin::Nowhere, true));
    }

    #[test]
    fn a_setting_from_a_later_release_is_named() {
        let fault = |settings| {
            Route::parse(&format!("#sample=elongated&settings={settings}")).fault.unwrap()
        };
        assert!(fault(r#"{"seed":2,"stemming":true}"#).contains("“stemming”, which this release"));
        assert!(fault(r#"{"distance":"zeta"}"#).contains("“zeta” as its distance"));
        assert!(fault(r#"{"seed":"#).contains("incomplete"));
    }
}
