//! Moving figures of a realm's ruleset, by as little as will do, until the bounds of its report hold.

pub(crate) mod command;
mod file;
pub(crate) mod range;
pub(crate) mod search;
mod usual_ranges;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use crate::core::error::Result;
use crate::core::input::node::Node;
use crate::core::input::overrides;
use crate::games::realm::LISTING;
use crate::games::realm::engine::RealmRules;

/// A value for each of some figures, by their paths as `--set` takes them.
pub(crate) type FigureValues = BTreeMap<String, i64>;

/// The ruleset that a tune starts from, with its `--map` and `--set`.
pub(crate) struct UntunedRules(pub(crate) Node);

impl UntunedRules {
    fn node_with(&self, values: &FigureValues) -> Result<Node> {
        let settings: Vec<String> = values.iter().map(|(path, value)| format!("{path}={value}")).collect();
        let mut node = self.0.clone();
        overrides::apply_all(&mut node, "--vary ", &settings)?;
        Ok(node)
    }

    pub(crate) fn with(&self, values: &FigureValues) -> Result<Arc<RealmRules>> {
        LISTING.check_rules(self.node_with(values)?)
    }

    /// `None` unless the ruleset has a whole number there.
    pub(crate) fn value_of(&self, path: &str) -> Option<i64> {
        // A path has many spellings, which only an override knows. So one marks the place.
        let marked = self.node_with(&FigureValues::from([(path.into(), MARK)])).ok()?;
        value_under_mark(&self.0.to_json(&[]), &marked.to_json(&[]))
    }
}

/// No ruleset takes this number.
const MARK: i64 = i64::MIN;

fn value_under_mark(original: &Value, marked: &Value) -> Option<i64> {
    match marked {
        Value::Object(table) => table.iter().find_map(|(key, part)| value_under_mark(&original[key], part)),
        Value::Array(list) => {
            list.iter().enumerate().find_map(|(index, part)| value_under_mark(&original[index], part))
        }
        number => original.as_i64().filter(|_| *number == MARK),
    }
}
