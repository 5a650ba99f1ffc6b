fn main() -> std::process::ExitCode {
    testat::main()
}
