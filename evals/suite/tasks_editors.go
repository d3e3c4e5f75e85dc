package suite

func editorTasks() []Task {
	const proof = "The document is saved"
	save, document := click(button("Save")), textbox("Document")
	return []Task{
		{
			// Typed key by key, this text would turn into a heading with a bold word.
			Name: "tiptap/replace", path: "/ui/tiptap", proof: proof,
			moves: []move{do(fill(document, "# Not a **heading**"), save)},
			goal:  `state.content == "<p># Not a **heading**</p>"`,
		},
		{
			Name: "quill/replace", path: "/ui/quill", proof: proof,
			moves: []move{do(fill(document, "One\nTwo"), save)},
			goal:  `state.content == JSON.stringify([{insert: "One\nTwo\n"}])`,
		},
		{
			Name: "quill/bold", path: "/ui/quill", proof: proof,
			moves: []move{do(click(document), press("Control+a"), click(button("bold")), save)},
			goal:  `JSON.parse(state.content).filter((op) => op.attributes?.bold).length == 2`,
		},
		{
			Name: "lexical/replace", path: "/ui/lexical", proof: proof,
			moves: []move{do(fill(document, "Minutes of the meeting"), save)},
			goal:  `state.content == "Minutes of the meeting"`,
		},
		{
			Name: "lexical/append", path: "/ui/lexical", proof: proof,
			moves: []move{do(click(document), press("End"), write(document, ", revised"), save)},
			goal:  `state.content == "First draft, revised"`,
		},
		{
			// Typed key by key, the editor would close each bracket and indent each line again.
			Name: "codemirror/replace", path: "/ui/codemirror", proof: proof,
			moves: []move{do(fill(document, "if (ready) {\n  go(\"now\");\n}"), save)},
			goal:  `state.content == 'if (ready) {\n  go("now");\n}'`,
		},
		{
			Name: "imask/fill", path: "/ui/imask", proof: saved,
			moves: []move{do(fill(textbox("Phone"), "2025550143"), fill(textbox("Amount"), "1234.5"), fill(textbox("Order code"), "ab1234"), save)},
			goal:  `state.phone == "2025550143" && state.amount == 1234.5 && state.code == "AB-1234"`,
		},
		{
			Name: "imask/type", path: "/ui/imask", proof: saved,
			moves: []move{do(write(textbox("Phone"), "2025550143"), write(textbox("Order code"), "xy9876"), save)},
			goal:  `state.phone == "2025550143" && state.code == "XY-9876"`,
		},
	}
}
