//! Ranks as conditions on the index: the best tier first, and no document in two.
//!
//! A tier may hold documents that do not match, which the passages then rule out. It never misses one that does.

use super::query::{Phrase, Query};
use super::terms::{Condition, Terms, Weight, pair_hash};

pub fn tiers(query: &Query, terms: Terms) -> Vec<Condition> {
    let Some((first, others)) = query.wanted.split_first() else {
        return vec![Condition::Except(
            Box::new(Condition::Term(terms.every_document())),
            excluded(query, terms),
        )];
    };
    let group = |phrases: &Vec<Phrase>, weight| {
        Condition::Any(phrases.iter().map(|one| phrase(one, weight, terms)).collect())
    };
    let each = |weight| query.wanted.iter().map(|phrases| group(phrases, weight)).collect();
    // A phrase lies in one row of its document, but the next may lie in another.
    let maybe = |phrases| {
        Condition::Any(vec![group(phrases, Weight::Mentioned), Condition::Term(terms.in_parts())])
    };
    let mentioned = Condition::All(
        [group(first, Weight::Mentioned)].into_iter().chain(others.iter().map(maybe)).collect(),
    );

    // Each rank, and whether it asks for all the words.
    let ranks = [
        (Weight::InName, true),
        (Weight::Central, true),
        (Weight::Prominent, true),
        (Weight::InName, false),
        (Weight::Repeated, true),
        (Weight::Prominent, false),
    ];
    let mut tiers = Vec::new();
    let mut ruled_out = excluded(query, terms);
    for (weight, all) in ranks.into_iter().filter(|(_, all)| *all || !others.is_empty()) {
        let rank = if all { Condition::All(each(weight)) } else { Condition::Any(each(weight)) };
        let wanted =
            if all { rank.clone() } else { Condition::All(vec![rank.clone(), mentioned.clone()]) };
        tiers.push(Condition::Except(Box::new(wanted), ruled_out.clone()));
        ruled_out.push(rank);
    }
    tiers.push(Condition::Except(Box::new(mentioned), ruled_out));
    tiers
}

fn phrase(phrase: &Phrase, weight: Weight, terms: Terms) -> Condition {
    let whole = phrase.whole_words();
    let words = whole.iter().map(|word| Condition::Term(terms.word(weight, word)));
    let start =
        phrase.words.get(whole.len()).map(|start| Condition::Prefix(terms.word(weight, start)));
    let pairs = whole
        .iter()
        .zip(whole.iter().skip(1))
        .map(|(first, second)| Condition::Term(terms.pair(pair_hash(first, second))));
    Condition::All(words.chain(start).chain(pairs).collect())
}

/// Only a single word is certain from the index.
fn excluded(query: &Query, terms: Terms) -> Vec<Condition> {
    let words = query.excluded.iter().filter(|one| one.words.len() == 1);
    words.map(|one| phrase(one, Weight::Mentioned, terms)).collect()
}
