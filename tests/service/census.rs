//! `/v1/census` and `lifecast census`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::harness::{Server, lifecast};

fn counts<'a>(tallies: impl IntoIterator<Item = &'a Value>) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for tally in tallies.into_iter().flat_map(|answer| answer["census"].as_array().into_iter().flatten()) {
        *counts.entry(tally["apgcode"].to_string()).or_default() += tally["count"].as_u64().unwrap();
    }
    counts
}

#[test]
fn each_run_is_the_analysis_of_its_soup() {
    let server = Server::start(&[]);
    for options in [
        "",
        "soup=8x8&symmetry=D8_1&density=0.4",
        "rule=B36/S23&width=30&height=30",
        "generations=100&engine=cells",
        "rule=12/34/3",
    ] {
        let query = format!("{options}&random_seed=5&runs=12");
        let (mut lines, census) = (
            server.get(&format!("/v1/census.ndjson?{query}")).lines(),
            server.get(&format!("/v1/census?{query}")).json(),
        );
        assert_eq!((lines.len(), counts(&lines)), (12, counts([&census])), "{options}");
        let longest = lines.iter().filter_map(|line| line["settles_at"].as_u64()).max();
        assert_eq!(census["longest_lived"][0]["settles_at"].as_u64(), longest);
        assert_eq!(census["unsettled"], lines.iter().filter(|line| line["kind"] == "unknown").count());
        for (line, random_seed) in lines.iter_mut().zip(5..) {
            assert_eq!(line.as_object_mut().unwrap().remove("random_seed"), Some(json!(random_seed)));
            let soup = if options.starts_with("soup") { "" } else { "soup=16x16" };
            assert_eq!(
                *line,
                server.get(&format!("/v1/analyze?{soup}&{options}&random_seed={random_seed}")).json()
            );
        }
    }
}

#[test]
fn the_counts_of_two_halves_add_up_and_do_not_depend_on_threads() {
    let (alone, together) = (Server::start(&["--workers", "1"]), Server::start(&["--workers", "4"]));
    let whole = alone.get("/v1/census");
    assert_eq!(together.post("/v1/census", "{}").text(), whole.text());
    assert_eq!(lifecast(&["census"], b"").stdout, whole.bytes());
    let halves = ["runs=300", "random_seed=300&runs=700"]
        .map(|range| together.get(&format!("/v1/census?{range}")).json());
    let whole = whole.json();
    assert_eq!(counts(&halves), counts([&whole]));
    assert_eq!(
        (&whole["runs"], &whole["objects"]),
        (&json!(1000), &json!(counts([&whole]).values().sum::<u64>()))
    );
    for find in whole["census"].as_array().unwrap() {
        let soup =
            together.get(&format!("/v1/analyze?soup=16x16&random_seed={}", find["random_seed"])).json();
        assert!(counts([&soup]).contains_key(&find["apgcode"].to_string()), "{find}");
    }
    let csv = together.get("/v1/census.csv");
    assert!(csv.text().starts_with(&format!(
        "apgcode,name,count,random_seed\nxs4_33,block,{},1\n",
        whole["census"][0]["count"]
    )));
}

/// A census spares itself the exact lifespan of a soup that cannot be among the longest lived.
#[test]
fn the_longest_lived_soups_are_those_of_the_analyses() {
    let server = Server::start(&[]);
    let mut lines = server.get("/v1/census.ndjson?runs=300").lines();
    lines.sort_by_key(|line| std::cmp::Reverse(line["settles_at"].as_u64()));
    let longest = lines[..10]
        .iter()
        .map(|line| json!({"random_seed": line["random_seed"], "settles_at": line["settles_at"]}));
    let census = server.get("/v1/census?runs=300").json();
    assert_eq!((&census["longest_lived"], counts([&census])), (&longest.collect(), counts(&lines)));
}

#[test]
fn unsettled_soups_are_counted_by_what_they_do() {
    let server = Server::start(&[]);
    let exploding = server.get("/v1/census?rule=B34/S34&runs=3&random_seed=95").json();
    let quadratic = json!([{"kind": "unknown", "growth": "quadratic", "count": 3, "random_seed": 95}]);
    assert_eq!((&exploding["unsettled_kinds"], &exploding["explodes"]), (&quadratic, &json!(true)));
    let (_, warnings) = census_text("census --rule B34/S34 --runs 1 --random-seed 95 --format csv");
    assert_eq!(warnings, "warning: the rule explodes: 1 of 1 soups grow quadratically\n");

    let puffer = server.get("/v1/census?rule=345/2/4&runs=1").json();
    let expected =
        json!([{"kind": "puffer", "period": 2, "speed": "c orthogonal", "count": 1, "random_seed": 0}]);
    assert_eq!((&puffer["unsettled_kinds"], &puffer["explodes"]), (&expected, &Value::Null));
}

#[test]
fn a_census_takes_only_soups_and_keeps_to_the_limits() {
    let server = Server::start(&[]);
    server.get("/v1/census?name=glider").problem(400, "conflicting_parameters", "its own seeds");
    server.post("/v1/census", "3o!").problem(400, "conflicting_parameters", "its own seeds");
    server.get("/v1/census?runs=0").problem(400, "invalid_parameter", "runs");
    server.get("/v1/census?random_seed=18446744073709551615&runs=2").problem(
        400,
        "invalid_parameter",
        "highest",
    );
    server.get("/v1/census?soup=16x16&width=8&height=8").problem(400, "outside_world", "does not fit");
    let uncounted = server.get("/v1/census?runs=1&soup=1x1&rule=WireWorld").json();
    assert!(uncounted["warnings"][0].as_str().unwrap().contains("objects are counted only"));

    let server = Server::start(&["--max-seconds", "0.5"]);
    server.get("/v1/census?runs=1e15").problem(422, "time_limit", "--max-seconds");
}

#[test]
fn the_default_soup_fits_a_small_world() {
    let server = Server::start(&[]);
    for (options, soup) in [
        ("width=10&height=10", "10x10"),
        ("rule=B3/S23:P40,9", "9x9"),
        ("width=20&height=20&symmetry=D4_%2B4", "10x10"),
        ("width=20&height=20", "16x16"),
        ("width=10&height=10&topology=plane", "16x16"),
    ] {
        let url = format!("/v1/census?runs=3&{options}");
        assert_eq!(server.get(&url).json(), server.get(&format!("{url}&soup={soup}")).json(), "{options}");
    }
}

fn census_text(flags: &str) -> (String, String) {
    let output = lifecast(&flags.split(' ').collect::<Vec<_>>(), b"");
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_root_and_a_number_make_the_id_of_a_soup() {
    let server = Server::start(&[]);
    let mut line =
        server.get("/v1/census.ndjson?soup_id=r1&random_seed=41&runs=2&symmetry=C4_1").lines().remove(1);
    line.as_object_mut().unwrap().remove("random_seed");
    assert_eq!(line, server.get("/v1/analyze?soup_id=r142&symmetry=C4_1").json());
    // SHA-256 of "abc" starts with the bytes ba 78.
    let row = json!([0, 0, 0, 1, 1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0, 1]);
    assert_eq!(server.state("soup_id=abc&include=grid&view=0,0,16,1")["grid"][0], row);
    server.get("/v1/census?soup_id=r1&soup=8x8").problem(400, "conflicting_parameters", "one seed");
}

#[test]
fn merged_ranges_have_the_bytes_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let part = |name: &str, flags: &str| {
        let path = folder.path().join(name).display().to_string();
        census_text(&format!("census --soup 8x8 --density 0.37 -g 200 {flags} -o {path}"));
        path
    };
    let (first, middle) =
        (part("a.json", "--runs 30"), part("b.json", "--random-seed 30 --runs 1 --numbers string"));
    let last = part("c.json", "--random-seed 31 --runs 69");
    for format in ["json", "csv"] {
        let whole =
            census_text(&format!("census --soup 8x8 --density 0.37 -g 200 --runs 100 --format {format}"));
        assert_eq!(census_text(&format!("merge {last} {first} {middle} --format {format}")), whole);
    }
    let with_gap: Value = serde_json::from_str(&census_text(&format!("merge {last} {first}")).0).unwrap();
    assert_eq!(with_gap["ranges"], json!([{"random_seed": 0, "runs": 30}, {"random_seed": 31, "runs": 69}]));
    for (other, words) in [
        (part("d.json", "--random-seed 29 --runs 5"), "29 would be counted twice"),
        (part("e.json", "--random-seed 50 --runs 5 --torus 30x30"), "`rule` is \"B3/S23:T30,30\""),
        (part("f.csv", "--random-seed 50 --runs 5"), "not a whole census"),
    ] {
        let (output, error) = census_text(&format!("merge {first} {other}"));
        assert!(output.is_empty() && error.contains(words), "{error}");
    }
}

#[cfg(unix)]
mod interrupted {
    use std::{fs, path::Path, process::Stdio};

    use super::*;
    use crate::harness::{eventually, program};

    /// This search never ends within a test.
    const ENDLESS: &str = "census --soup 6x6 --runs 1e12";

    fn signal(child: &std::process::Child, name: &str) {
        assert!(
            std::process::Command::new("kill")
                .args([name, &child.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }

    fn saved_lines(path: &Path) -> Vec<String> {
        fs::read_to_string(path).unwrap_or_default().lines().map(String::from).collect()
    }

    #[test]
    fn a_stopped_search_goes_on_to_the_same_bytes() {
        for (suffix, name) in [("json", "-INT"), ("csv", "-KILL"), ("ndjson", "-KILL")] {
            let folder = tempfile::tempdir().unwrap();
            let out = folder.path().join("out").with_extension(suffix);
            let (partial, output) = (out.with_added_extension("partial"), format!("-o {}", out.display()));
            let mut child = program()
                .args(format!("{ENDLESS} {output}").split(' '))
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            eventually(|| saved_lines(&partial).len() > 1);
            signal(&child, name);
            eventually(|| child.try_wait().unwrap().is_some());
            assert!(!child.wait().unwrap().success() && !out.exists());

            let saved = fs::read_to_string(&partial).unwrap();
            assert!(census_text(&format!("{ENDLESS} --rule HighLife {output}")).1.contains("`rule` is"));
            assert_eq!(fs::read_to_string(&partial).unwrap(), saved);

            // The search is shortened to end soon after the place where it stopped.
            let so_far = census_text(&format!("merge {}", partial.display()));
            assert!(so_far.0.starts_with(r#"{"runs":"#) || so_far.1.contains("NDJSON"), "{so_far:?}");
            let lines = saved_lines(&partial);
            let done =
                serde_json::from_str::<Value>(&lines[1]).ok().and_then(|census| census["runs"].as_u64());
            let runs = done.unwrap_or(lines.len() as u64) + 50;
            fs::write(&partial, saved.replacen("1000000000000", &runs.to_string(), 1)).unwrap();
            let search = format!("census --soup 6x6 --runs {runs}");
            assert!(census_text(&format!("{search} {output}")).1.contains("going on after"));
            assert!(
                fs::read_to_string(&out).unwrap() == census_text(&format!("{search} --format {suffix}")).0
            );
            assert!(!partial.exists());
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn without_a_file_the_census_so_far_is_printed() {
        let child =
            program().args(ENDLESS.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        // The second thread starts once the signals are being watched.
        eventually(|| fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() > 1);
        signal(&child, "-TERM");
        let output = child.wait_with_output().unwrap();
        assert!(!output.status.success());
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["partial"], true);
    }
}
