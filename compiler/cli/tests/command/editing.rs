//! `ferrolog lsp`, from an editor's side.

use std::fs;
use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::ferrolog;

struct Editor {
    folder: TempDir,
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Editor {
    fn start(files: &[(&str, &str)]) -> Editor {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let mut command = ferrolog(&["lsp"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.current_dir(&folder).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor {
            folder,
            server,
            replies,
        };
        let introduction = editor.request("initialize", json!({"capabilities": {}}));
        assert_eq!(introduction.unwrap()["capabilities"]["hoverProvider"], true);
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        let folder = self.folder.path().canonicalize().unwrap();
        format!("file://{}/{name}", folder.display())
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive<T>(&mut self, select: impl Fn(Message) -> Option<T>) -> T {
        let next = || Message::read(&mut self.replies).unwrap();
        std::iter::from_fn(next).find_map(select).unwrap()
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.send(Request::new(1.into(), method.into(), params).into());
        self.receive(|message| match message {
            Message::Response(response) => Some(response.response_result),
            _ => None,
        })
    }

    fn ask(&mut self, what: &str, name: &str, (line, character): (u32, u32)) -> Value {
        let params = json!({
            "textDocument": {"uri": self.uri(name)},
            "position": {"line": line, "character": character},
            "context": {"includeDeclaration": false},
        });
        let method = format!("textDocument/{what}");
        self.request(&method, params).unwrap()
    }

    fn open(&mut self, name: &str, text: &str) -> Vec<String> {
        let document = json!({"uri": self.uri(name), "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        self.diagnostics(name)
    }

    fn change(&mut self, name: &str, text: &str) {
        let document = json!({"uri": self.uri(name), "version": 2});
        let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", params);
    }

    /// Those that are next published for a file, each as its range and first line.
    fn diagnostics(&mut self, name: &str) -> Vec<String> {
        let uri = self.uri(name);
        let params = self.receive(|message| match message {
            Message::Notification(it) if it.params["uri"] == uri => Some(it.params),
            _ => None,
        });
        let shown = |it: &Value| {
            let title = it["message"].as_str().unwrap().lines().next().unwrap();
            format!("{} {title}", range(it))
        };
        members(&params["diagnostics"], shown)
    }

    fn locations(&mut self, what: &str, name: &str, position: (u32, u32)) -> Vec<String> {
        let folder = self.uri("");
        members(&self.ask(what, name, position), |it| {
            let name = it["uri"].as_str().unwrap().strip_prefix(&folder).unwrap();
            format!("{name} {}", range(it))
        })
    }

    fn hover(&mut self, name: &str, position: (u32, u32)) -> String {
        let hover = self.ask("hover", name, position);
        hover["contents"]["value"].as_str().unwrap().into()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

fn members(list: &Value, shown: impl Fn(&Value) -> String) -> Vec<String> {
    list.as_array().unwrap().iter().map(shown).collect()
}

fn range(holder: &Value) -> String {
    let [start, end] = ["start", "end"].map(|it| &holder["range"][it]);
    let [start, end] = [start, end].map(|it| format!("{}:{}", it["line"], it["character"]));
    format!("{start}-{end}")
}

const KIN: &str = "\
:- module(kin, [parent/2, elder/2]).

% The first is a parent of the second.
parent(ann, bob).
parent(bob, cy).

elder(A, B) :- parent(A, B).
";

#[test]
fn diagnostics_follow_the_unsaved_text() {
    let mut editor = Editor::start(&[("a.pl", "saved(.\n")]);
    let found = editor.open("a.pl", "a.\r\nface('😀é', Lone).\r\n");
    assert_eq!(found.len(), 1);
    assert!(found[0].starts_with("1:12-1:16 "), "{found:?}");
    editor.change("a.pl", "face(_).\n");
    assert_eq!(editor.diagnostics("a.pl"), [""; 0]);
}

#[test]
fn an_edit_reaches_the_files_that_load_it() {
    let mut editor = Editor::start(&[("kin.pl", KIN)]);
    let user = ":- use_module(kin).\ngo :- elder(_, _).\n";
    assert_eq!(editor.open("a.pl", user), [""; 0]);
    editor.open("kin.pl", KIN);
    editor.change("kin.pl", &format!("{KIN}broken(.\n"));
    let is_shown = |found: Vec<String>| found.iter().any(|it| it.contains("kin.pl:8:"));
    assert!(is_shown(editor.diagnostics("a.pl")));
    let closed = json!({"textDocument": {"uri": editor.uri("kin.pl")}});
    editor.notify("textDocument/didClose", closed);
    assert_eq!(editor.diagnostics("a.pl"), [""; 0]);
}

#[test]
fn names_lead_across_modules_closures_grammars_and_operators() {
    let mut editor = Editor::start(&[("kin.pl", KIN)]);
    let source = "\
:- use_module(kin).
:- op(700, xfx, of).
go :- X = '😀', maplist(parent(X), _), X of _, phrase(word, _).
A of B :- parent(B, A).
word --> [a], word.
broken :- elder(
";
    editor.open("a.pl", source);
    for (position, place) in [
        ((2, 24), "kin.pl 3:0-3:6"),
        ((2, 42), "a.pl 3:2-3:4"),
        ((2, 55), "a.pl 4:0-4:4"),
        ((4, 15), "a.pl 4:0-4:4"),
        ((5, 12), "kin.pl 6:0-6:5"),
    ] {
        assert_eq!(editor.locations("definition", "a.pl", position), [place]);
    }
    assert_eq!(
        editor.locations("references", "a.pl", (3, 12)),
        [
            "a.pl 2:24-2:30",
            "a.pl 3:10-3:16",
            "kin.pl 0:16-0:22",
            "kin.pl 6:15-6:21"
        ]
    );
}

#[test]
fn a_literate_file_and_a_file_of_tests_have_places_too() {
    let mut editor = Editor::start(&[("kin.pl", KIN)]);
    editor.open(
        "a.nw",
        "Prose.\n<<*>>=\ngo :- <<body>>.\nstop.\n<<body>>=\nstop\n",
    );
    let found = editor.locations("definition", "a.nw", (5, 1));
    assert_eq!(found, ["a.nw 3:0-3:4"]);
    let tests = ":- begin_tests(kin).\ntest(a) :- elder(ann, _).\n:- end_tests(kin).\n";
    assert_eq!(editor.open("kin.plt", tests), [""; 0]);
    let found = editor.locations("definition", "kin.plt", (1, 12));
    assert_eq!(found, ["kin.pl 6:0-6:5"]);
}

#[test]
fn hover_outline_and_completion() {
    let mut editor = Editor::start(&[]);
    let size = "size(N) :- parent(ann, X), atom_length(X, N), last([N], _).\n";
    editor.open("kin.pl", &format!("{KIN}{size}"));
    let own = editor.hover("kin.pl", (7, 12));
    assert!(
        own.contains("The first is a parent of the second."),
        "{own}"
    );
    assert!(editor.hover("kin.pl", (7, 30)).contains("atom_length("));
    assert!(editor.hover("kin.pl", (7, 47)).contains("`library(lists)`"));
    // Modes appear once they are inferred, however long that takes.
    while !editor.hover("kin.pl", (7, 1)).contains("Inferred:") {}

    let symbol = |it: &Value| format!("{} {}", it["name"], range(&it["location"]));
    assert_eq!(
        members(&editor.ask("documentSymbol", "kin.pl", (0, 0)), symbol),
        [
            "\"parent/2\" 3:0-4:16",
            "\"elder/2\" 6:0-6:28",
            "\"size/1\" 7:0-7:59"
        ]
    );

    editor.change("kin.pl", &format!("{KIN}go :- par"));
    let item = |it: &Value| format!("{} {}", it["label"], range(&it["textEdit"]));
    let items = members(&editor.ask("completion", "kin.pl", (7, 9)), item);
    assert_eq!(items[0], "\"parent/2\" 7:6-7:9");
    assert!(
        items.contains(&"\"partition/4\" 7:6-7:9".into()),
        "{items:?}"
    );
}

#[test]
fn an_opened_file_leaves_files_and_processes_alone() {
    let mut editor = Editor::start(&[("kept", "")]);
    for goal in [
        "open(made, write, _)",
        "tell(made)",
        "delete_file(kept)",
        "shell('touch made')",
        "atom_to_term('make_directory(made)', G, _), call(G)",
        "format(\"~@\", [shell('touch made')])",
        "write(user_output, noise), nl, halt",
    ] {
        for source in [
            format!(":- {goal}.\n:- initialization(({goal})).\n"),
            format!(":- if(({goal})).\n:- endif.\n"),
            format!("term_expansion(a, b) :- {goal}.\na.\n"),
        ] {
            editor.open("a.pl", &source);
            let names = fs::read_dir(&editor.folder).unwrap();
            let names = Vec::from_iter(names.map(|it| it.unwrap().file_name()));
            assert_eq!(names, ["kept"], "{source}");
        }
    }
}

#[test]
fn a_hook_that_never_ends_is_stopped() {
    let mut editor = Editor::start(&[]);
    for goal in [
        "repeat, fail",
        "repeat, X is 7 ^ (10 ^ 7), X < 0",
        "setup_call_cleanup(true, (repeat, fail), (repeat, fail))",
    ] {
        let source = format!("term_expansion(a, b) :- {goal}.\na.\ngo :- a.\n");
        let found = editor.open("a.pl", &source);
        let is_told = |it: &String| it.contains("term_expansion/2 was stopped");
        assert!(found.iter().any(is_told), "{found:?}");
        let found = editor.locations("definition", "a.pl", (2, 6));
        assert_eq!(found, ["a.pl 1:0-1:1"]);
    }
}

#[test]
fn bad_requests_are_refused_and_the_end_is_orderly() {
    let mut editor = Editor::start(&[]);
    editor.notify("textDocument/didOpen", json!(7));
    let unknown = editor.request("textDocument/rename", json!({}));
    assert_eq!(unknown.unwrap_err().code, -32601);
    let unopened = editor.request("textDocument/hover", json!({}));
    assert_eq!(unopened.unwrap_err().code, -32602);
    assert_eq!(
        editor.request("shutdown", json!(null)).unwrap(),
        json!(null)
    );
    editor.notify("exit", json!(null));
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}
