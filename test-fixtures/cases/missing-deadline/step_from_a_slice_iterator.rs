//! Fault: the step comes from an iterator in a field.
struct Step;
impl Step {
    async fn apply(&mut self) {
        let _ = reqwest::get("http://127.0.0.1:1").await; //~ missing-deadline
    }
}
struct Chain<'a> {
    steps: std::slice::IterMut<'a, Step>,
}
impl Chain<'_> {
    async fn advance(mut self) {
        let step = match self.steps.next() {
            Some(step) => step,
            None => return,
        };
        step.apply().await;
    }
}
async fn drive(steps: &mut Vec<Step>) {
    Chain { steps: steps.iter_mut() }.advance().await;
}
#[tokio::main]
async fn main() {
    drive(&mut vec![Step]).await;
}
