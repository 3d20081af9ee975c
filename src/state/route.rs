//! What the address says, in its fragment. Links in this form must keep working.

use std::sync::Arc;

use textkin_pipeline::saved::{settings_from_json, settings_to_json};
use textkin_pipeline::{Distance, Settings};

use super::{Sample, View};

/// Where an analysis comes from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Origin {
    /// The user's own files, which never enter the address.
    #[default]
    Own,
    Sample(Sample),
    /// A whole analysis, packed by [`textkin_pipeline::saved::link_of`].
    Link(Arc<str>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub origin: Origin,
    pub view: Option<View>,
    /// These three replace the sample's or the link's own.
    k: Option<Option<usize>>,
    distance: Option<Distance>,
    settings: Option<Settings>,
    /// Why its settings could not be read.
    pub fault: Option<String>,
}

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

    /// Apart from the settings, what cannot be understood is passed over.
    pub fn parse(fragment: &str) -> Self {
        let mut route = Self::default();
        for (key, value) in form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes()) {
            match &*key {
                "sample" => {
                    route.origin = Sample::from_id(&value).map_or(Origin::Own, Origin::Sample)
                }
                "data" => route.origin = Origin::Link(value.into()),
                "view" => route.view = View::from_id(&value),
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
        route
    }

    pub fn fragment(&self) -> String {
        let mut pairs = form_urlencoded::Serializer::new(String::new());
        if let Origin::Sample(sample) = &self.origin {
            pairs.append_pair("sample", sample.about().id);
        }
        pairs.extend_pairs(self.view.map(|view| ("view", view.id())));
        pairs.extend_pairs(
            self.k.map(|k| ("k", k.map_or_else(|| "auto".to_owned(), |k| k.to_string()))),
        );
        pairs.extend_pairs(self.distance.map(|distance| ("distance", distance.id())));
        pairs.extend_pairs(
            self.settings.as_ref().map(|settings| ("settings", settings_to_json(settings))),
        );
        if let Origin::Link(data) = &self.origin {
            pairs.append_pair("data", data);
        }
        format!("#{}", pairs.finish())
    }
}

#[cfg(test)]
mod tests {
    use textkin_pipeline::voice::Section;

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
            distance: sample.generated().is_none().then(|| Settings::recommended().distance),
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
    fn nonsense_is_passed_over() {
        assert_eq!(Route::parse("#sample=none&view=%FF&=&x"), Route::default());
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
