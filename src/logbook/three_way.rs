//! A three-way merge of JSON, field by field.

use serde_json::{Map, Value};

use super::Draft;

/// Where two writers have changed one of these, both texts are kept.
const PROSE: [&str; 3] = ["text", "secret_text", "note"];

/// Null stands for what is absent.
pub(super) fn merge(key: &str, original: &Value, edited: &Value, stored: &Value) -> Value {
    if edited == original || edited == stored {
        return stored.clone();
    }
    if stored == original {
        return edited.clone();
    }
    if PROSE.contains(&key) {
        let text = |value: &Value| value.as_str().map(str::to_owned);
        return Draft { original: text(original), edited: text(edited) }
            .merged_into(stored.as_str())
            .into();
    }
    let is_list = [edited, stored].iter().any(|value| value[0]["id"].is_string());
    if !(is_list || edited.is_object() || stored.is_object()) {
        return edited.clone();
    }
    let [original, edited, stored] = [original, edited, stored].map(members);
    let find = |all: &[(String, Value)], key: &str| {
        all.iter().find(|(its, _)| its == key).map(|(_, value)| value.clone())
    };
    let added = edited.iter().filter(|(key, _)| find(&stored, key).is_none());
    let merged = stored.iter().chain(added).filter_map(|(key, _)| {
        let [original, edited, stored] =
            [&original, &edited, &stored].map(|all| find(all, key).unwrap_or_default());
        // Part of a body would be no body, so one that either writer has kept stays whole.
        let value = match is_list
            && (edited.is_null() || stored.is_null())
            && edited != original
            && stored != original
        {
            true if edited.is_null() => stored,
            true => edited,
            false => merge(key, &original, &edited, &stored),
        };
        (!value.is_null()).then(|| (key.clone(), value))
    });
    if is_list {
        merged.map(|(_, body)| body).collect()
    } else {
        merged.collect::<Map<_, _>>().into()
    }
}

/// An object's, or those of a list of bodies by their ids.
fn members(value: &Value) -> Vec<(String, Value)> {
    let by_id = |body: &Value| Some((body["id"].as_str()?.to_owned(), body.clone()));
    match value {
        Value::Array(bodies) => bodies.iter().filter_map(by_id).collect(),
        Value::Object(members) => members.clone().into_iter().collect(),
        _ => Vec::new(),
    }
}
