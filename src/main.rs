fn main() -> std::process::ExitCode {
    waygate::main()
}
