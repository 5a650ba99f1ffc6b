//! Reads a picture line by line and prints its width and height.

use std::io;

fn main() -> io::Result<()> {
    let mut width = 0;
    let mut height = 0;

    for line in io::stdin().lines() {
        let length = line?.len();
        if height == 0 {
            width = length;
        } else if length != width {
            println!("INPUT MISMATCH");
            // Leaving main ends the program, so nothing more is read or printed.
            return Ok(());
        }
        height += 1;
    }

    println!("{width} {height}");
    Ok(())
}
