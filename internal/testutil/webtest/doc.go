// Package webtest tests Hibana in Chromium. It has only tests: those in files
// named *_js_test.go run inside a game in the browser, and the others start it.
//
// For a long run of the heap test:
//
//	go test ./internal/testutil/webtest -run Chromium/churn -v -churn 5m
package webtest
