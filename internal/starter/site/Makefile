# `make site` writes public/, with the `site` program on your PATH. The plainest way to publish is to upload that folder.
#
# A host that is to build the site does not have that program, and Recount has no public address to install it from.
# Push your clone of Recount where the host can read it, and set these. It is cloned into .recount/ and built with Go.
#
#   RECOUNT_REPO    its git URL, with no password or token in it
#   RECOUNT_REF     a branch, tag or commit, if not its default branch
#   RECOUNT_TOKEN   a token that may read it, if it is private; store this one as a secret
SITE ?= site

ifneq ($(RECOUNT_REPO),)
SITE := .recount/bin/site
endif

# Git reads the token from the environment when that one URL asks for it. So it is in no command line and no file.
# The empty helper turns off those that would store it.
ifdef RECOUNT_TOKEN
CREDENTIALS = -c credential.helper= -c credential.username=x-access-token \
	-c "credential.$$RECOUNT_REPO.helper="'!f() { printf "password=%s\n" "$$RECOUNT_TOKEN"; }; f'
endif

export RECOUNT_REPO RECOUNT_REF

.PHONY: site serve check program

site: program
	"$(SITE)" build $(if $(BASE_URL),--base-url "$(BASE_URL)") $(if $(STRICT),--strict)

serve check: program
	"$(SITE)" $@

program:
ifneq ($(RECOUNT_REPO),)
	@rm -rf .recount
	@git $(CREDENTIALS) clone --quiet $(if $(RECOUNT_REF),,--depth 1) -- "$$RECOUNT_REPO" .recount || \
		{ echo "Cannot clone RECOUNT_REPO. If it is private, RECOUNT_TOKEN must hold a token that may read it." >&2; exit 1; }
	@git -C .recount checkout --quiet "$${RECOUNT_REF:-HEAD}" -- || \
		{ echo "RECOUNT_REF is not a branch, tag or commit of RECOUNT_REPO." >&2; exit 1; }
	cd .recount && CGO_ENABLED=0 go build -o bin/site ./cmd/site
else
	@command -v "$(SITE)" >/dev/null || { echo "Recount's site program is not on PATH: install it, or set RECOUNT_REPO (see the Makefile)." >&2; exit 1; }
endif
