//! What a roster says of a person that has a bearing on marks, and changes to that.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::list::{ClassList, Person};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Terms {
    team: Option<String>,
    due: Vec<String>,
    has_handed_in: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RosterChange {
    pub id: String,
    before: Terms,
    after: Terms,
}

impl RosterChange {
    pub fn is_of_team_or_deadline(&self) -> bool {
        self.before.team != self.after.team || self.before.due != self.after.due
    }
}

impl ClassList {
    pub fn changes_since(&self, earlier: &Self) -> Vec<RosterChange> {
        let earlier: HashMap<&str, &Person> = earlier
            .people
            .iter()
            .map(|person| (&*person.id, person))
            .collect();
        let changes = self.people.iter().map(|person| RosterChange {
            id: person.id.clone(),
            before: earlier
                .get(&*person.id)
                .map(|old| old.terms())
                .unwrap_or_default(),
            after: person.terms(),
        });
        changes
            .filter(|change| change.before != change.after)
            .collect()
    }

    /// Takes a change back, or makes it again. What has been changed once more since then stays.
    pub fn revert(&mut self, change: &RosterChange, is_made_again: bool) {
        let (from, to) = match is_made_again {
            true => (&change.before, &change.after),
            false => (&change.after, &change.before),
        };
        let mut people = self.people.iter_mut();
        if let Some(person) =
            people.find(|person| person.id == change.id && person.terms() == *from)
        {
            person.team.clone_from(&to.team);
            person.due.clone_from(&to.due);
            person.has_handed_in = to.has_handed_in;
        }
    }

    /// Before a member is removed, whose extension was the whole team's.
    pub fn pass_on_extension(&mut self, member: usize, team: &[usize]) {
        let due = self.people[member].due.clone();
        for &other in team
            .iter()
            .filter(|other| **other != member && !due.is_empty())
        {
            self.people[other].due.extend(due.clone());
            self.people[other].is_due_by_update = true;
        }
    }
}

impl Person {
    fn terms(&self) -> Terms {
        Terms {
            team: self.team.clone(),
            due: self.due.clone(),
            has_handed_in: self.has_handed_in,
        }
    }
}
