fn main() -> std::io::Result<()> {
    fingerprint::emit(&["src/tables"])
}
