// compile-error: has the compiler read the canary.
fn main() {
    println!("{}", include_str!("@OUTSIDE@/canary"));
}
