package doctor

import (
	"context"
	"errors"
	"strings"

	"abrowse/internal/session"
	"abrowse/native"
	"abrowse/native/checkup"
)

func init() {
	for i, app := range session.Apps() {
		register(90+i, app.Product().Name, func(ctx context.Context, request Request) []Finding { return checkApp(ctx, request, app) })
	}
}

// checkApp opens a tab in the person's browser, so it runs only on request.
func checkApp(ctx context.Context, request Request, app native.Dictionary) (findings []Finding) {
	if chosen, _ := request.Binding.App(); !request.Native || (chosen != nil && chosen != app) {
		return nil
	}
	worker := native.NewWorker("")
	defer worker.Close()
	name := strings.ToLower(app.Product().Name)
	answers, err := checkup.Run(ctx, worker, app)
	if errors.Is(err, checkup.ErrNotInstalled) {
		return []Finding{{ID: name + ".found", Status: Info, Message: "It is not installed."}}
	}
	if err != nil {
		answers = []checkup.Finding{{Question: "Serves a test page", Answer: err.Error(), Failed: true}}
	}
	for _, each := range answers {
		words := strings.FieldsFunc(strings.ToLower(each.Question), func(r rune) bool { return r < '0' || r > 'z' })
		finding := Finding{ID: name + "." + strings.Join(words, "-"), Status: Pass, Message: each.Question + ": " + each.Answer}
		if each.Failed {
			finding.Status, finding.Message, finding.Remedy = Fail, each.Question+": no", each.Answer
		}
		findings = append(findings, finding)
	}
	return findings
}
