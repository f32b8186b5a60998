package document

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func parsed(t *testing.T, text string) *Node {
	t.Helper()
	root, err := ParseJSON(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return root
}

func failsAt(t *testing.T, err error, line int, field, reason string, limit bool) {
	t.Helper()
	var got *Error
	if !errors.As(err, &got) || got.Line != line || got.Field != field || !strings.Contains(got.Reason, reason) || got.Limit != limit {
		t.Errorf("got %+v, want line %d, %q, %q and a limit of %t", got, line, field, reason, limit)
	}
}

func TestJSONAsTypedReadsAsStrictJSON(t *testing.T) {
	want := string(parsed(t, `{"a": [1, "C:\\x 🎆"], "b": {"c": null}}`).JSON())
	for _, text := range []string{
		"// note\n{a: [1, 'C:\\x 🎆',], /* more */ b: {c: NULL},};",
		"{“a”: [1, \"C:\\x \\ud83c\\udf86\"], # note\n\u00a0'b': {'c': null}}",
	} {
		if got := string(parsed(t, text).JSON()); got != want {
			t.Errorf("%s reads as %s", text, got)
		}
	}
	if again := string(parsed(t, want).JSON()); again != want {
		t.Errorf("%s is printed again as %s", want, again)
	}
}

func TestBadJSONIsLocated(t *testing.T) {
	for _, c := range []struct {
		text          string
		line          int
		field, reason string
	}{
		{"{a: [1,\n2}", 2, "a", "to close the bracket on line 1"},
		{"{\na 1}", 2, "", `a colon after "a"`},
		{"{a: {b: 'x\n}}", 1, "a", "never closed"},
		{"{a: 1,\nA: 2}", 2, "A", "also given on line 1"},
		{"{} {}", 1, "", "nothing after"},
	} {
		_, err := ParseJSON(c.text)
		failsAt(t, err, c.line, c.field, c.reason, false)
	}
	_, err := ParseJSON("{a:" + strings.Repeat("[", MaxDepth))
	failsAt(t, err, 1, "a"+strings.Repeat("[0]", MaxDepth-1), "nested deeper", true)
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]float64{"0,5": 0.5, "−2": -2, " 1e3 ": 1000, "1,234.5": 1234.5, "1.234,5": 1234.5, "0,125": 0.125} {
		if got, err := parseNumber(text); got != want || err != nil {
			t.Errorf("%q is %g, with %v", text, got, err)
		}
	}
	for _, text := range []string{"", "1,000", "NaN", "Inf", "0x10", "1_0", "1e999", "5px"} {
		if got, err := parseNumber(text); err == nil {
			t.Errorf("%q is read as %g", text, got)
		}
	}
}

func TestATreeKeepsItsFirstFailureAndWhatWasNotRead(t *testing.T) {
	root := parsed(t, "{Max_Speed: 2,\nlist: [{gravty: 1}], none: null}")
	if root.Get("maxSpeed").Int() != 2 || !root.Get("none").Null() || root.Get("absent").Null() {
		t.Error("a key in another case is not found, or null is not told from absent")
	}
	root.Get("list").List(1)[0].Get("gravity")
	var unread []string
	for member, meant := range root.Unread {
		unread = append(unread, member.Path(), meant)
	}
	if !slices.Equal(unread, []string{"list[0].gravty", "gravity"}) || root.Err() != nil || root.Find("list[0].absent").Line != 2 {
		t.Errorf("unread are %q, with %v", unread, root.Err())
	}
	root.Get("list").Get("x")
	root.Need("later")
	failsAt(t, root.Err(), 2, "list", `is a list, but must be an object such as {"x": …}`, false)
}

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	for _, data := range []string{"é\n1", "\xef\xbb\xbfé\r\n1", "\xe9\r1\x1a", "\xff\xfe\xe9\x00\n\x001\x00", "\x00\xe9\x00\n\x001"} {
		if got := Decode([]byte(data)); got != "é\n1" {
			t.Errorf("%q is read as %q", data, got)
		}
	}
}

func TestBothFormsOfPropertyListGiveTheSameTree(t *testing.T) {
	element, err := ParseXML("<?xml version='1.0' encoding='UTF-16'?><plist><dict>\n<key>a</key><integer>7</integer></DICT></plist>")
	if err != nil {
		t.Fatal(err)
	}
	// A dictionary at byte 8, its key at 11 and its value at 13; their offsets at 15.
	binary := "bplist00\xd1\x01\x02\x51a\x10\x07\x08\x0b\x0d" + "\x00\x00\x00\x00\x00\x00\x01\x01" +
		"\x00\x00\x00\x00\x00\x00\x00\x03" + "\x00\x00\x00\x00\x00\x00\x00\x00" + "\x00\x00\x00\x00\x00\x00\x00\x0f"
	fromXML, xmlErr := Plist(element)
	fromBinary, binaryErr := BinaryPlist([]byte(binary))
	if xmlErr != nil || binaryErr != nil || fromXML.Get("a").Int() != 7 || fromXML.Get("a").Line != 2 || fromBinary.Get("a").Int() != 7 {
		t.Errorf("got %v and %v", xmlErr, binaryErr)
	}
	for end := 8; end < len(binary); end++ {
		if root, err := BinaryPlist([]byte(binary[:end])); err == nil {
			t.Errorf("the first %d bytes are read as %s", end, root.JSON())
		}
	}
	_, err = ParseXML("<a>\n<b>\n</a>")
	failsAt(t, err, 2, "", `"b" is never closed`, false)
	_, err = ParseXML(strings.Repeat("<a>", MaxDepth+1))
	failsAt(t, err, 1, "", "nested deeper", true)
}
