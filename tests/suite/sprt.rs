//! `muster sprt`

use serde_json::Value;

use crate::support::{Sandbox, assert_holds, repo};

pub fn published() -> Value {
    serde_json::from_slice(&std::fs::read(repo("tests/statistics/published.json")).unwrap()).unwrap()
}

#[test]
fn published_figures_come_out_to_three_decimals() {
    let (sandbox, published) = (Sandbox::new(), published());
    for (kind, figures) in [("summary", &["elo", "elo_error", "nelo", "los"][..]), ("llr", &["llr"])] {
        for case in published[kind].as_array().unwrap() {
            let bounds = case.get("elo0").map(|elo0| format!("--elo0 {elo0} --elo1 {}", case["elo1"]));
            let command = format!("sprt --json --counts {} {}", case["counts"], bounds.unwrap_or_default());
            let found = &sandbox.run(&command).ok().json_lines()[0];
            for &figure in figures {
                let gap = found[figure].as_f64().unwrap() - case[figure].as_f64().unwrap();
                assert!(gap.abs() < 0.0005, "{figure} of {case}: {found}");
            }
        }
    }
}

#[test]
fn counts_only_report_and_bounds_may_be_negative() {
    let sandbox = Sandbox::new();
    // A case of fastchess's, which gives 3.01.
    let passed = sandbox.run("sprt --counts 127,4883,10712,5150,104 --elo0 -1.75 --elo1 0.25").ok();
    assert_holds(&passed.out, &["LLR       3.01", "H1 accepted", "NEW's lead over OLD"]);
    assert_holds(&sandbox.run("sprt --counts 900,0,0,0,0").ok().out, &["H0 accepted", "imagined pair"]);
    assert_holds(&sandbox.run("sprt --counts 0,0,0,0,0").ok().out, &["No verdict yet"]);
    sandbox.run("sprt --counts 1,2,3").fails(2, &["five whole numbers"]);
    sandbox.run("sprt greedy random --elo0 5").fails(2, &["must be above"]);
    sandbox.run("sprt greedy random --elo1 nan").fails(2, &["from -200 to 200"]);
    sandbox.run("sprt greedy random --alpha 0").fails(2, &["above 0"]);
}

#[test]
fn the_verdict_sets_the_status_and_is_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    let run = |arguments: &str| sandbox.run(&format!("sprt --rules reference.toml --elo1 30 {arguments}"));
    let passed = run("greedy random --threads 1").ok().out;
    assert_holds(&passed, &["greedy is stronger than random"]);
    assert_eq!(passed, run("greedy random --threads 7").ok().out);
    assert_holds(&run("random greedy").fails(1, &["random did not pass"]).out, &["H0 accepted"]);
    assert_holds(&run("greedy random --max-pairs 3").fails(1, &[]).out, &["cap of 3 pairs"]);
}

#[cfg(unix)]
#[test]
fn repeats_give_no_verdict_and_forfeits_are_counted() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("steady", "");
    sandbox.shell_bot("faulty", "race() { say Nonsense; }");
    let run = |bots: &str| {
        let output = sandbox.run(&format!("sprt {bots} --rules reference.toml --elo1 200 --json"));
        output.fails(1, &[]).json_lines().remove(0)
    };
    let twins = run("steady.toml steady.toml --max-pairs 30");
    assert!(twins["verdict"] == "inconclusive" && twins["repeated_pairs"] == 29, "{twins}");
    let lopsided = run("steady.toml faulty.toml --max-pairs 20");
    assert!(lopsided["pairs"] == 1 && lopsided["repeated_pairs"] == 19, "{lopsided}");
    assert!(lopsided["forfeits"]["old"] == 40 && lopsided["forfeits"]["new"] == 0, "{lopsided}");
    sandbox.run("sprt faulty.toml steady.toml --rules reference.toml").fails(1, &["first 50 games", "Nonsense"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_the_figures_so_far() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    sandbox.shell_bot("bot", "battle() { [ $games = 7 ] && hang; say Resign; }");
    let child = sandbox.command("sprt bot.toml random --rules reference.toml --threads 1 --json").spawn().unwrap();
    crate::support::shell_bot::eventually("the bot hangs", || sandbox.path("hanging").exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let figures: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(figures["stopped"] == "interrupt" && figures["pairs"] == 3, "{figures}");
    sandbox.assert_no_process_is_left();
}

#[cfg(unix)]
#[test]
fn a_copied_file_that_runs_the_same_program_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.shell_bot("mine", "");
    sandbox.shell_bot("before/mine", "");
    sandbox.write("old.toml", sandbox.read("mine.toml"));
    for (old, is_itself) in [("old.toml", true), ("before/mine.toml", false), ("old.toml:level=2", false)] {
        let output = sandbox.run(&format!("sprt mine.toml {old} --rules reference.toml --max-pairs 1")).fails(1, &[]);
        assert_eq!(output.err.contains("against itself"), is_itself, "{old}");
    }
}
