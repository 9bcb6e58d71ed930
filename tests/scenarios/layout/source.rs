//! Reads the workspace's Rust as tokens, and follows its paths to the modules that they name.
//!
//! A module is a file here. Tests are left out, and so are comments and strings.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// A module's names from the crate's root down, or a path as it is written.
pub(super) type Names = Vec<String>;

const DEFINING: [&str; 7] = ["const", "enum", "fn", "static", "struct", "trait", "type"];

pub(super) struct Crate {
    pub(super) modules: BTreeMap<Names, Module>,
}

pub(super) struct Module {
    /// From the workspace's root.
    pub(super) file: PathBuf,
    pub(super) tokens: Vec<String>,
    /// What each `use` brings in, by the name that it has here. Globs are `*`.
    imports: Vec<(String, Names)>,
    /// Every path in the code and in its imports, but for those that it only passes on.
    paths: Vec<Names>,
}

impl Crate {
    /// Every crate of the workspace that has a `src` folder.
    pub(super) fn all() -> Vec<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap();
        let folders = manifest.split("path = \"").skip(1).filter_map(|it| it.split('"').next());
        let sources = folders.chain([""]).map(|folder| Path::new(folder).join("src"));
        let crates: Vec<_> = (sources.filter(|source| root.join(source).is_dir()))
            .map(|source| {
                let mut modules = BTreeMap::new();
                read_folder(root, &source, &[], &mut modules);
                Self { modules }
            })
            .collect();
        assert!(crates.len() > 20, "only {} crates were found", crates.len());
        crates
    }

    /// The other modules whose items `from` uses, wherever it imports them from.
    pub(super) fn used_by(&self, from: &Names) -> BTreeSet<Names> {
        let found = self.modules[from].paths.iter().filter_map(|path| self.follow(from, path));
        found
            .filter_map(|(module, is_item)| (is_item && module != *from).then_some(module))
            .collect()
    }

    /// The module that `path` leads to, and whether it names an item there rather than the module
    /// itself. `None` for another crate's.
    fn follow(&self, from: &Names, path: &[String]) -> Option<(Names, bool)> {
        let mut at = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [at.as_slice(), std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ if self.modules.contains_key(&child) => at = child,
                _ => match self.look_up(&at, name) {
                    Some((module, false)) => at = module,
                    Some(item) => return Some(item),
                    // A macro may have defined it.
                    None => {
                        return (index > 0 && self.import(&at, name).is_none())
                            .then_some((at, true));
                    }
                },
            }
        }
        Some((at, false))
    }

    fn look_up(&self, at: &Names, name: &str) -> Option<(Names, bool)> {
        if let Some(path) = self.import(at, name) {
            // In `use name::name`, the first is another crate.
            let is_child = self.modules.contains_key(&[at.as_slice(), &path[..1]].concat());
            return (path[0] != name || is_child).then(|| self.follow(at, path))?;
        }
        let globs = self.modules.get(at)?.imports.iter().filter(|(name, _)| name == "*");
        let local = globs.map(|(_, path)| &path[..path.len() - 1]).filter(|it| it[0] != name);
        let globbed = local.filter_map(|path| {
            let module = [at.as_slice(), &path[path.len() - 1..]].concat();
            self.modules.contains_key(&module).then_some(module)
        });
        let mut owners = [at.clone()].into_iter().chain(globbed);
        owners.find(|module| self.modules[module].defines(name)).map(|module| (module, true))
    }

    fn import(&self, at: &Names, name: &str) -> Option<&Names> {
        let mut imports = self.modules.get(at)?.imports.iter();
        imports.find(|(known, _)| known == name && name != "*").map(|(_, path)| path)
    }
}

impl Module {
    fn read(root: &Path, file: PathBuf) -> Self {
        let text = fs::read_to_string(root.join(&file)).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut module =
            Self { file, tokens: tokens(code), imports: Vec::new(), paths: Vec::new() };
        let mut rest = module.tokens.as_slice();
        let mut previous = "";
        while let [token, after @ ..] = rest {
            rest = after;
            if token == "use" && after[0] != "<" {
                let first = module.imports.len();
                rest = read_imports(rest, Vec::new(), &mut module.imports);
                if !matches!(previous, "pub" | ")") {
                    module.paths.extend(module.imports[first..].iter().map(|it| it.1.clone()));
                }
            } else if previous != "::" && after.first().is_some_and(|next| next == "::") {
                let more = after.chunks_exact(2).take_while(|it| it[0] == "::").map(|it| &it[1]);
                module.paths.push([token].into_iter().chain(more).cloned().collect());
            }
            previous = token;
        }
        module
    }

    /// Each item that it defines, after the keyword that does so.
    pub(super) fn definitions(&self) -> impl Iterator<Item = (&str, &str)> {
        let pairs = self.tokens.windows(2).map(|pair| (pair[0].as_str(), pair[1].as_str()));
        pairs.filter(|(keyword, _)| DEFINING.contains(keyword))
    }

    pub(super) fn defines(&self, name: &str) -> bool {
        // A macro's input may declare a struct as `name: Name {`.
        let is_declared =
            self.tokens.windows(3).any(|it| it[0] == ":" && it[1] == name && it[2] == "{");
        is_declared || self.definitions().any(|(_, defined)| defined == name)
    }

    /// The type of each `impl` block that is not a trait's.
    pub(super) fn extended_types(&self) -> impl Iterator<Item = &str> {
        let starts_an_item =
            |at: usize| at == 0 || matches!(&*self.tokens[at - 1], "}" | ";" | "]");
        let starts = (0..self.tokens.len())
            .filter(move |&at| self.tokens[at] == "impl" && starts_an_item(at));
        starts.filter_map(|at| {
            let header = self.tokens[at + 1..].iter().take_while(|it| *it != "{" && *it != "where");
            let mut depth = 0;
            let outside_generics = header.map(String::as_str).filter(|&token| {
                depth += i32::from(token == "<") - i32::from(token == ">");
                depth == 0 && token != ">"
            });
            let words: Vec<_> = outside_generics.collect();
            words.last().copied().filter(|_| !words.contains(&"for") && !words.contains(&"$"))
        })
    }
}

fn read_folder(
    root: &Path,
    folder: &Path,
    parent: &[String],
    modules: &mut BTreeMap<Names, Module>,
) {
    for entry in fs::read_dir(root.join(folder)).unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let names = match stem {
            "tests" | "main" => continue,
            "lib" | "mod" => parent.to_vec(),
            _ => [parent, &[stem.to_owned()]].concat(),
        };
        if root.join(&path).is_dir() {
            read_folder(root, &path, &names, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            modules.insert(names, Module::read(root, path));
        }
    }
}

/// Reads one tree of a `use`, and returns the tokens after it.
fn read_imports<'a>(
    mut rest: &'a [String],
    mut path: Names,
    imports: &mut Vec<(String, Names)>,
) -> &'a [String] {
    loop {
        match rest[0].as_str() {
            "{" => {
                while rest[0] != "}" && rest[1] != "}" {
                    rest = read_imports(&rest[1..], path.clone(), imports);
                }
                return &rest[1 + usize::from(rest[0] != "}")..];
            }
            "as" => {
                imports.push((rest[1].clone(), path));
                return &rest[2..];
            }
            "," | "}" | ";" => {
                imports.extend(path.last().cloned().map(|name| (name, path)));
                return rest;
            }
            "::" => {}
            "self" if !path.is_empty() => {}
            name => path.push(name.to_owned()),
        }
        rest = &rest[1..];
    }
}

/// Words, `::`, `->` and single marks.
fn tokens(mut code: &str) -> Vec<String> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    while let Some(first) = code.chars().next() {
        let unread = unread_len(code);
        let len = match first {
            _ if unread > 0 => unread,
            _ if is_in_word(first) => code.find(|c| !is_in_word(c)).unwrap_or(code.len()),
            _ if code.starts_with("::") || code.starts_with("->") => 2,
            _ => first.len_utf8(),
        };
        if unread == 0 && !first.is_whitespace() {
            tokens.push(code[..len].to_owned());
        }
        code = &code[len..];
    }
    tokens
}

/// The length of the comment, string or quoted quote that `code` starts with, or 0.
fn unread_len(code: &str) -> usize {
    if code.starts_with('"') {
        let mut escaped = false;
        let mut after = code.bytes().skip(1);
        let closes = |byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        };
        return after.position(closes).unwrap() + 2;
    }
    let fences = [
        ("//", "\n"),
        ("r#\"", "\"#"),
        ("r\"", "\""),
        ("'\"", "'"),
        ("'\\\"", "'"),
        ("'{'", ""),
        ("'}'", ""),
    ];
    let mut lengths = fences.iter().filter_map(|(open, close)| {
        Some(open.len() + code.strip_prefix(open)?.find(close)? + close.len())
    });
    lengths.next().unwrap_or(0)
}
