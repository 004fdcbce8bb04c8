//! What bounds the waits on one line, or why that is unknown.

use std::collections::BTreeMap;

use deadline_core::model::{Client, Event, Limit, LimitKind, Node, Origin, System, Time, Wait};
use deadline_core::{FileId, Span};

use super::statistics::{Cause, cause};
use crate::graph::{Costs, Counting, Cover, Does, Place, Reach, Verdict, start_label, verdict};
use crate::{Context, words};

/// One line of an explanation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remark {
    /// 0 starts another wait.
    pub depth: usize,
    pub text: String,
    pub span: Option<Span>,
}

fn remark(depth: usize, text: impl Into<String>, span: Option<Span>) -> Remark {
    Remark { depth, text: text.into(), span: span.filter(|span| span.line > 0) }
}

/// A node is in one flow for each set of arguments, and most of them say the same.
fn once_each(groups: impl IntoIterator<Item = Vec<Remark>>) -> Vec<Remark> {
    let mut distinct = Vec::new();
    for group in groups {
        if !distinct.contains(&group) {
            distinct.push(group);
        }
    }
    distinct.concat()
}

impl Context<'_> {
    /// Empty if no entry point reaches a wait there.
    pub fn explain(&self, file: FileId, line: u32) -> Vec<Remark> {
        let mut by_span = BTreeMap::<_, Vec<_>>::new();
        for (place, node) in self.waiting_nodes(file).filter(|(_, node)| node.span.line == line) {
            by_span.entry((node.span, self.heading(place, node))).or_default().push(place);
        }
        let costs = Costs::new(&self.graph, Counting::Everything);
        let mut remarks = Vec::new();
        for ((span, heading), places) in by_span {
            remarks.push(remark(0, heading, Some(span)));
            let each = places.iter().map(|&place| costs.of_node(self.graph.node(place)));
            let longest = each.max_by_key(|cost| cost.rank()).unwrap_or_default();
            remarks.push(remark(1, format!("Worst case on its own: {longest}"), None));
            remarks.extend(once_each(places.iter().flat_map(|&place| self.enclosing(place))));
            remarks.extend(self.clients(&places));
            remarks.extend(once_each(places.iter().flat_map(|&place| self.unknown_verdicts(place))));
        }
        remarks
    }

    /// The lines that have an explanation.
    pub fn waiting_lines(&self, file: FileId) -> impl Iterator<Item = u32> {
        self.waiting_nodes(file).map(|(_, node)| node.span.line)
    }

    fn waiting_nodes(&self, file: FileId) -> impl Iterator<Item = (Place, &Node)> {
        self.reaches.nodes(&self.graph).filter(move |(place, node)| {
            let is_own_part = match node.event {
                Event::Call { flow, .. } => self.model[flow].function == self.model[place.flow].function,
                // The timer of a timeout is explained with its race.
                Event::Sleep { .. } => {
                    self.graph.callers(place.flow).iter().any(|it| self.graph.node(*it).span == node.span)
                }
                _ => false,
            };
            let waits = Does::WAIT | Does::SLEEP | Does::IDLE | Does::LISTEN;
            node.span.file == file && !is_own_part && self.graph.does(node).intersects(waits)
        })
    }

    fn heading(&self, place: Place, node: &Node) -> String {
        let what = match &node.event {
            &Event::Wait(wait) => {
                let wait = &self.model[wait];
                let blocking = if wait.is_blocking { "blocking " } else { "" };
                format!("{blocking}{} in {}", wait.spec.what, wait.library)
            }
            Event::Call { flow, .. } => format!("a call of `{}`", self.model.function_of(*flow).path),
            Event::Race(arms) => match (0..arms.len()).find_map(|arm| self.graph.timeout_of(place, arm)) {
                Some(timeout) => format!("a timeout of {}", words::time(&self.model[timeout.time])),
                None => "a race that no timer ends".into(),
            },
            Event::Unknown { krate: Some(krate) } => format!("an awaited call into {krate}"),
            Event::Unknown { krate: None } => "an awaited call".into(),
            Event::Sleep { .. } => "a pause".into(),
            Event::Join(_) => "waits that run side by side".into(),
            Event::Retry { .. } => "a retry".into(),
            Event::Await { .. } => "a wait for a task".into(),
            _ => "a wait by design, which needs no limit".into(),
        };
        format!("`{}`: {what}", self.analysis.sources.text(node.span))
    }

    /// Each client with its limits, and then the verdicts on it.
    fn clients(&self, places: &[Place]) -> Vec<Remark> {
        let mut clients: Vec<(Vec<Remark>, Vec<Vec<Remark>>)> = Vec::new();
        for &place in places {
            let Event::Wait(wait) = self.graph.node(place).event else { continue };
            let wait = &self.model[wait];
            for client in &wait.clients {
                let limits = self.client(wait, client);
                let verdicts = self.verdicts(place, 2, |reach, cover| judge(wait, client, reach, cover));
                match clients.iter_mut().find(|known| known.0 == limits) {
                    Some(known) => known.1.extend(verdicts),
                    None => clients.push((limits, verdicts)),
                }
            }
        }
        clients.into_iter().flat_map(|(limits, verdicts)| [limits, once_each(verdicts)].concat()).collect()
    }

    fn client(&self, wait: &Wait, client: &Client) -> Vec<Remark> {
        let on = &wait.spec.on;
        let mut remarks = vec![match client.origin {
            Origin::Built(span) => remark(1, format!("The {on} is made here"), Some(span)),
            Origin::Outside => remark(1, format!("The {on} comes from an outside caller"), None),
            Origin::Untraced => {
                remark(1, format!("The {on} could not be followed to where it is made"), None)
            }
        }];
        if wait.is_assumed {
            remarks.push(remark(2, "it is handed to undescribed code, which is assumed to wait on it", None));
        }
        for phase in &client.phases {
            let name = phase.name;
            remarks.extend(phase.limits.iter().flat_map(|limit| self.limit(name.as_str(), limit)));
            remarks.extend(phase.limits.is_empty().then(|| match (phase.disabled_at, client.origin) {
                (Some(span), _) => remark(2, format!("{name}: its limit is switched off"), Some(span)),
                (None, Origin::Built(_)) => remark(2, format!("{name}: no limit"), None),
                (None, _) => remark(2, format!("{name}: no limit that can be seen"), None),
            }));
        }
        let partial =
            |(span, covers): &(Span, String)| remark(2, format!("this limit {covers}"), Some(*span));
        if client.phases.iter().any(|phase| phase.limits.is_empty()) {
            remarks.extend(client.partial.iter().map(partial));
        }
        if client.attempts > 1 {
            remarks.push(remark(2, format!("the library tries {} times", client.attempts), None));
        }
        remarks
    }

    fn limit(&self, phase: &str, limit: &Limit) -> Vec<Remark> {
        let Time { written_at, setting, .. } = &self.model[limit.time];
        let qualifiers = [
            (limit.kind == LimitKind::Idle, " of silence"),
            (limit.set_at.is_none(), ", the library's default"),
            (limit.is_optional, ", if it is set"),
        ];
        let qualifiers: String = qualifiers.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let text =
            format!("{phase}: `{}` is {}{qualifiers}", limit.name, words::time(&self.model[limit.time]));
        let is_elsewhere =
            |at: &Span| limit.set_at.is_some_and(|it| (it.file, it.line) != (at.file, at.line));
        let details = [
            written_at.filter(is_elsewhere).map(|at| remark(3, "the value is written here", Some(at))),
            setting.as_ref().map(|setting| remark(3, format!("the value comes from {setting}"), None)),
            limit.gap.as_ref().map(|gap| remark(3, format!("gap: {gap}"), None)),
        ];
        std::iter::once(remark(2, text, limit.set_at)).chain(details.into_iter().flatten()).collect()
    }

    fn enclosing(&self, place: Place) -> impl Iterator<Item = Vec<Remark>> {
        self.enclosures_around(place.flow).into_iter().map(|it| {
            let text = format!("Around it: {} from {}", words::time(&self.model[it.time]), self.imposer(it));
            vec![remark(1, text, Some(it.span))]
        })
    }

    fn unknown_verdicts(&self, place: Place) -> Vec<Vec<Remark>> {
        let Event::Unknown { krate } = self.graph.node(place).event else { return Vec::new() };
        let cause = if krate.is_some() { Cause::UndescribedCrate } else { Cause::UnresolvedCall };
        self.verdicts(place, 1, |reach, cover| match cover.contains(Cover::TIMED) {
            true => ("Bounded", vec![timed(reach)]),
            false => ("Unknown", because(cause.as_str())),
        })
    }

    /// One for each way in which the place is covered, with an entry point that reaches it so.
    fn verdicts(
        &self,
        place: Place,
        depth: usize,
        judge: impl Fn(&Reach, Cover) -> Judgement,
    ) -> Vec<Vec<Remark>> {
        let verdict = |reach: &Reach| {
            let (outcome, reasons) = judge(reach, self.reaches.cover_at(&self.graph, reach, place));
            let start = start_label(self.model, reach.start);
            let head = remark(depth, format!("{outcome} when reached from {}", start.text), Some(start.span));
            std::iter::once(head)
                .chain(reasons.into_iter().map(|it| Remark { depth: depth + it.depth, ..it }))
                .collect()
        };
        self.reaches.of(place.flow).map(verdict).collect()
    }
}

/// A verdict in a word, and its reasons, whose depths count from the verdict's.
type Judgement = (&'static str, Vec<Remark>);

fn because(text: &str) -> Vec<Remark> {
    vec![remark(1, text, None)]
}

fn timed(reach: &Reach) -> Remark {
    remark(1, "by the timeout around it", reach.timed_at)
}

fn judge(wait: &Wait, client: &Client, reach: &Reach, cover: Cover) -> Judgement {
    match verdict(wait, client, cover) {
        Verdict::Bounded if verdict(wait, client, cover - Cover::TIMED) == Verdict::Bounded => {
            ("Bounded", because("by its own limits"))
        }
        Verdict::Bounded => {
            let is_query = wait.spec.system == System::Database
                && client.phases.iter().any(|it| it.name == "query" && it.limits.is_empty());
            let gap = is_query.then(|| remark(2, "gap: the server works on after it expires", None));
            ("Bounded", std::iter::once(timed(reach)).chain(gap).collect())
        }
        Verdict::ByDesign => ("Open by design", because("it reads from an established connection")),
        Verdict::Unknown => ("Unknown", because(cause(client.origin).as_str())),
        Verdict::Optional => ("Unbounded", because("unless the optional timeout is set")),
        Verdict::Unbounded if cover.contains(Cover::TIMED) => {
            let text = "it holds its thread, so the timeout around it cannot interrupt it";
            ("Unbounded", vec![remark(1, text, reach.timed_at)])
        }
        Verdict::Unbounded => ("Unbounded", Vec::new()),
    }
}
