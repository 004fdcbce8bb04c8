//! Fault: the module's file does not exist, so nothing can be said of its waits.

mod billing; //~ unreadable-code error

fn main() {
    billing::run();
}
