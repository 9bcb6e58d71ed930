//! The real binary, with a data folder of its own.

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, ExitStatus, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Waygate {
    data: TempDir,
    /// An option and its folder.
    world: Option<(&'static str, PathBuf)>,
}

/// Killed when dropped, so that a failed test leaves nothing running.
pub(crate) struct Running {
    pub(crate) child: Child,
    stdout: BufReader<ChildStdout>,
}

impl Waygate {
    pub(crate) fn on(world: &Path) -> Self {
        Self { world: Some(("--dat-dir", world.to_owned())), ..Self::with_nothing() }
    }

    pub(crate) fn editing(source: &Path) -> Self {
        Self { world: Some(("--world", source.to_owned())), ..Self::with_nothing() }
    }

    pub(crate) fn with_nothing() -> Self {
        Self { data: tempfile::tempdir().unwrap(), world: None }
    }

    pub(crate) fn data_dir(&self) -> &Path {
        self.data.path()
    }

    /// `arguments` are split at spaces, and get `--json`, the world and the data folder added.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_waygate"));
        command.arg("--json").arg("--data-dir").arg(self.data_dir());
        if let Some((option, world)) = &self.world {
            command.arg(option).arg(world);
        }
        command.args(arguments.split_whitespace()).env("WAYGATE_PASSWORD", "open sesame");
        command
    }

    /// Runs to the end with `input` on standard input.
    pub(crate) fn output(&self, arguments: &str, input: impl AsRef<[u8]>) -> Output {
        let mut command = self.command(arguments);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_ref()).ok();
        child.wait_with_output().unwrap()
    }

    /// The JSON lines that it prints, and whether it exited with 0.
    pub(crate) fn results(&self, arguments: &str, input: impl AsRef<[u8]>) -> (Vec<Value>, bool) {
        let output = self.output(arguments, input);
        let lines = output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
        (lines.collect(), output.status.success())
    }

    /// Starts `host` on a free loopback port, and gives its address.
    pub(crate) fn host(&self, arguments: &str) -> (Running, String) {
        let mut host =
            Running::start(&mut self.command(&format!("host --listen 127.0.0.1:0 {arguments}")));
        let address =
            host.line().strip_prefix("listening on ").expect("the host is ready").to_owned();
        (host, address)
    }

    /// Starts `run -`, to be given commands with [`Running::run`].
    pub(crate) fn scripted(&self, arguments: &str) -> Running {
        Running::start(&mut self.command(&format!("run - {arguments}")))
    }

    /// One command through the control socket of whatever is running on this data folder.
    pub(crate) fn console(&self, line: &str) -> Value {
        self.results(&format!("console {line}"), "").0.remove(0)
    }
}

impl Running {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { stdout: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Runs commands separated by `;`. All must succeed; this gives the last one's result.
    #[track_caller]
    pub(crate) fn run(&mut self, script: &str) -> Value {
        let mut result = Value::Null;
        for line in script.split(';') {
            writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
            result = serde_json::from_str(&self.line()).unwrap();
            assert_eq!(result["ok"], true, "{result}");
        }
        result
    }

    /// Repeats a command until its result satisfies `is_so`, for a minute at most.
    #[track_caller]
    pub(crate) fn until(&mut self, line: &str, is_so: impl Fn(&Value) -> bool) -> Value {
        let mut result = self.run(line);
        for _ in 0..600 {
            if is_so(&result) {
                return result;
            }
            result = self.run(&format!("wait 0.1; {line}"));
        }
        panic!("it never came to pass: {result}");
    }

    /// Ends its input, and waits for it to exit.
    pub(crate) fn finish(mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }

    pub(crate) fn line(&mut self) -> String {
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        line.trim_end().to_owned()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
