package analysis

import "testing"

func TestACommandIsNamedByWhatCanHaveTakenItsTime(t *testing.T) {
	for line, want := range map[string]string{
		"gh run watch 12 --exit-status":            "gh run",
		"sleep 60 && gh run view 12 | tail":        "gh run",
		"cd a; FOO=1 timeout 90 /bin/cargo test":   "cargo test",
		"npm run build:all -- --fast":              "npm run build:all",
		"python3 tools/Check.py":                   "python3 Check.py",
		"sleep 30; echo done":                      "sleep",
		"for i in 1 2; do curl -s localhost; done": "curl",
		"# wait for CI\ngh pr checks":              "gh pr",
		"":                                         "",

		"\\\nMODE=ci \\\npytest tests":                          "pytest",
		"direnv exec . npm test":                                "npm test",
		"chmod +x soak.sh && ./soak.sh":                         "soak.sh",
		"bash -x scripts/soak.sh":                               "soak.sh",
		"(source .venv/bin/activate && python -m pytest -x)":    "pytest",
		"uv run --with rich pytest":                             "pytest",
		"nix develop .#ci -c bash -c 'cd web && make -j4'":      "make",
		"nix-shell --run 'go test ./...'":                       "go test",
		"mise exec node@22 -- npx playwright test":              "playwright test",
		"npm ci && npm test 2>&1 | grep -v ok | tee log":        "npm test",
		"git add -A && git commit -m \"$(cat <<E\nmake\nE\n)\"": "git commit",
		"git -C shop push origin main":                          "git push",
		"docker compose -f a.yml up -d":                         "docker compose up",
		"docker exec db pg_dump shop":                           "pg_dump",
		"cat > a.txt <<'E'\nmake all\nE\nrspec":                 "rspec",
		"cargo clippy && cargo test":                            "cargo clippy, cargo test",
		"until [ -f done ]; do sleep 5; done":                   "sleep",
		"node --version && tox":                                 "tox",
	} {
		if got := programOf(line).name; got != want {
			t.Errorf("%q is named %q, want %q", line, got, want)
		}
	}
}

func TestOnlyLocalCommandsReturnAtOnce(t *testing.T) {
	for line, want := range map[string]bool{
		"git add a && git status | head": true,
		"echo $HOME":                     true,
		"tool --help":                    true,
		"tail -f log":                    false,
		"ssh host ls":                    false,
		"ssh host 'cat a | wc'":          false,
		"grep -r x /":                    false,
		"echo $(make)":                   false,
		"git commit -m x":                false,
	} {
		if got := programOf(line).role <= instant; got != want {
			t.Errorf("%q returns at once: %t, want %t", line, got, want)
		}
	}
}
