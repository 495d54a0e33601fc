package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real third-party components, driven by their refs and names in a background tab. */
class ComponentsIT extends EndToEnd {
  private static final String LETTER = "Dear Zoë,\n\nThe (draft) is <ready> & \"done\".\nRegards";

  private void load(String html, String module) {
    site.bundle("/app.js", module + "; report('ready')");
    bind(html + "<script type=module src=/app.js></script>");
    site.expect("ready");
    owner.lookAway();
  }

  @Test
  void materialUi() {
    load(
        "<div id=root></div>",
        """
        import {useState} from 'react';
        import {createRoot} from 'react-dom/client';
        import {Autocomplete, Button, Checkbox, Dialog, FormControlLabel, MenuItem, Switch, Tab, Tabs, TextField} from '@mui/material';
        function App() {
          const [form, set] = useState({name: '', size: 'S', city: null, news: false, dark: false, tab: 0, asking: false});
          const put = key => value => set(old => ({...old, [key]: value}));
          return <>
            <TextField label="Name" value={form.name} onChange={e => put('name')(e.target.value)}/>
            <TextField select label="Size" value={form.size} onChange={e => put('size')(e.target.value)}>
              {['S', 'M', 'L'].map(size => <MenuItem key={size} value={size}>{size}</MenuItem>)}
            </TextField>
            <Autocomplete options={['Bern', 'Berlin', 'Oslo']} onChange={(e, city) => put('city')(city)} renderInput={p => <TextField {...p} label="City"/>}/>
            <FormControlLabel label="News" control={<Checkbox checked={form.news} onChange={(e, on) => put('news')(on)}/>}/>
            <FormControlLabel label="Dark" control={<Switch checked={form.dark} onChange={(e, on) => put('dark')(on)}/>}/>
            <Tabs value={form.tab} onChange={(e, tab) => put('tab')(tab)}><Tab label="One"/><Tab label="Two"/></Tabs>
            <Button onClick={() => put('asking')(true)}>Order</Button>
            <Dialog open={form.asking}><Button onClick={() => report('ordered', Object.values(form).join())}>Confirm</Button></Dialog>
          </>;
        }
        createRoot(root).render(<App/>)
        """);

    agent.ok("fill", "--label", "Name", "Ada");
    agent.ok("click", "--role", "combobox", "--name", "Size");
    agent.ok("click", "--role", "option", "--name", "L");
    agent.ok("type", "--role", "combobox", "--name", "City", "Berl");
    agent.ok("click", agent.ref("Berlin"));
    agent.ok("check", agent.ref("News"));
    agent.ok("check", "Dark");
    agent.ok("click", "Two");
    agent.ok("click", "Order");
    agent.fails("covered", "click", "One", "--timeout", "500");
    agent.ok("click", agent.ref("Confirm"));

    site.expectExactly("ordered", "Ada,L,Berlin,true,true,1,true");
  }

  @Test
  void quillTiptapAndCodeMirror() {
    load(
        "<link rel=stylesheet href=/lib/quill/dist/quill.snow.css><div id=a><p>Old<p>text</div><div id=b></div><div id=c></div>",
        """
        import Quill from 'quill';
        import {Editor} from '@tiptap/core';
        import StarterKit from '@tiptap/starter-kit';
        import {basicSetup, EditorView} from 'codemirror';
        const quill = new Quill('#a', {theme: 'snow'});
        const tiptap = new Editor({element: b, extensions: [StarterKit], content: '<h1>Old</h1><p>text</p>'});
        const code = new EditorView({parent: c, extensions: [basicSetup], doc: 'old\\n'.repeat(3000)});
        window.texts = () => [quill.getText().trimEnd(), tiptap.getText({blockSeparator: '\\n'}).trimEnd(), code.state.doc.toString()]
        """);
    List<String> editors = List.of("#a", "#b", "#c");

    editors.forEach(editor -> agent.ok("fill", editor, LETTER));
    assertThat(agent.json("eval", "texts()"))
        .map(JsonNode::asText)
        .containsExactly(LETTER, LETTER, LETTER);
    editors.forEach(editor -> agent.ok("type", editor, "Typed text"));
    assertThat(agent.json("eval", "texts()")).map(JsonNode::asText).containsOnly("Typed text");
    editors.forEach(editor -> agent.ok("fill", editor, ""));
    assertThat(agent.json("eval", "texts()")).map(JsonNode::asText).containsOnly("");
  }

  @Test
  void agGrid() {
    load(
        "<div id=grid style='height:300px'></div>",
        """
        import {AllCommunityModule, createGrid, ModuleRegistry} from 'ag-grid-community';
        ModuleRegistry.registerModules([AllCommunityModule]);
        createGrid(grid, {
          columnDefs: [{field: 'name'}, {field: 'sum', editable: true}],
          rowData: Array.from({length: 500}, (_, i) => ({name: `Payee ${i}`, sum: `EUR ${i}`})),
          onCellClicked: e => e.colDef.field === 'name' && report('opened', e.value),
          onCellValueChanged: e => report('changed', `${e.data.name} ${e.newValue}`),
        })
        """);
    agent.ok("wait", "text", "Payee 2");
    String early = agent.ref("Payee 2");

    agent.ok("click", early);
    agent.ok("dblclick", "--text", "EUR 3");
    agent.ok("fill", "--role", "textbox", "EUR 99");
    agent.ok("keys", "Enter");
    agent.ok("scroll", "bottom", "#grid");
    agent.ok("click", "--text", "Payee 499");
    assertThat(agent.run("click", early, "--timeout", "100").status()).isOne();

    site.expectExactly("opened", "Payee 2", "Payee 499");
    site.expectExactly("changed", "Payee 3 EUR 99");
  }

  @Test
  void flatpickrAndSortable() {
    load(
        """
        <link rel=stylesheet href=/lib/flatpickr/dist/flatpickr.css><style>li { height: 40px }</style><input id=due aria-label=Due>
        <ul id=native><li>Ann<li>Bob<li>Cy</ul><ul id=pointer><li>Dee<li>Eve<li>Fay</ul>
        """,
        """
        import flatpickr from 'flatpickr';
        import Sortable from 'sortablejs';
        flatpickr(due, {defaultDate: '2027-03-01', onChange: (dates, text) => report('due', text)});
        for (const list of [native, pointer]) {
          Sortable.create(list, {animation: 150, forceFallback: list === pointer, onEnd: () => report('order', list.textContent)});
        }
        """);

    agent.fails("not_editable", "fill", "Due", "2027-03-09", "--timeout", "0");
    agent.ok("click", "Due");
    agent.ok("click", "--name", "March 9, 2027");
    agent.ok("drag", "--from-text", "Ann", "--to-text", "Cy");
    agent.ok("drag", "--from-text", "Fay", "--to-text", "Dee");

    site.expectExactly("due", "2027-03-09");
    site.expectExactly("order", "BobCyAnn", "FayDeeEve");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSortableListThatGlidesSlowlyTakesTheItemWhereItWasDropped(boolean byPointer) {
    load(
        "<style>li { height: 40px }</style><ul id=list><li>Ann<li>Bob<li>Cy<li>Dee<li>Eve</ul>",
        """
        import Sortable from 'sortablejs';
        Sortable.create(list, {animation: 400, forceFallback: %s, onEnd: () => report('order', list.textContent)});
        """
            .formatted(byPointer));

    agent.ok("drag", "--from-text", "Eve", "--to-text", "Ann");
    agent.ok("drag", "--from-text", "Ann", "--to-text", "Cy");
    agent.ok("drag", "--from-text", "Dee", "--to-text", "Ann");

    site.expectExactly("order", "EveAnnBobCyDee", "EveBobCyAnnDee", "EveBobCyDeeAnn");
  }

  @Test
  void shoelace() {
    load(
        """
        <link rel=stylesheet href=/lib/@shoelace-style/shoelace/dist/themes/light.css>
        <form id=form onsubmit="report('saved', [...new FormData(form).values()].join()); return false">
        <sl-input name=name label=Name></sl-input><sl-checkbox name=terms value=yes>Terms</sl-checkbox><sl-switch name=dark>Dark</sl-switch>
        <sl-select name=plan label=Plan><sl-option value=free>Free</sl-option><sl-option value=pro>Pro</sl-option></sl-select>
        <sl-button disabled>Delete</sl-button><sl-button type=submit>Save</sl-button></form>
        """,
        Stream.of("input", "checkbox", "switch", "select", "option", "button")
            .map(
                name ->
                    "import '@shoelace-style/shoelace/dist/components/"
                        + name
                        + "/"
                        + name
                        + ".js';")
            .collect(Collectors.joining()));

    agent.ok("fill", "sl-input", "Ada");
    agent.ok("check", agent.ref("Terms"));
    agent.ok("check", "sl-switch");
    agent.ok("click", "--role", "combobox", "--name", "Plan");
    agent.ok("click", "Pro");
    agent.fails("disabled", "click", "sl-button[disabled]", "--timeout", "0");
    agent.ok("click", agent.ref("Save"));

    site.expectExactly("saved", "Ada,yes,on,pro");
  }

  @Test
  void fieldsThatAKitHidesBehindItsOwnPicture() {
    bind(
        """
    <body onchange="report('changed', event.target.id)">
    <label style="cursor:pointer"><span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0 0 0 0)"><input id=agree type=checkbox></span>Agree</label>
    <div><span style="position:absolute">Nickname</span><div style="opacity:0"><input id=nick aria-label=Nickname></div></div>
    <span><input id=dark type=checkbox aria-label=Dark style="appearance:none;position:absolute;width:0;height:0"><b onclick="dark.click()">◐</b></span>
    <div style="position:relative;cursor:pointer" onclick="report('opened')"><input role=combobox aria-label=Size><i style="position:absolute;inset:0">Pick one</i></div>
    <p role=option onclick="" onpointerup="report('chosen'); this.remove()">Pear</p>
    """);

    agent.ok("fill", agent.ref("Nickname"), "Kit");
    agent.ok("check", "Agree");
    agent.ok("uncheck", agent.ref("Agree"));
    agent.ok("check", "Dark");
    agent.ok("click", "Size");
    agent.ok("click", "Pear");
    site.expectExactly("changed", "nick", "agree", "agree", "dark");
    site.expectExactly("opened", true);
    site.expectExactly("chosen", true);
  }

  @Test
  void anEditorThatTakesInputThroughAHiddenTextAreaIsReplacedWhole() {
    OwnerTab tab =
        bind(
            """
    <pre id=view>old text</pre><textarea id=proxy aria-label=Code style="position:absolute;width:1px;opacity:0"></textarea>
    <iframe srcdoc=Preview></iframe><script>
    let all = false;
    proxy.onkeydown = event => all = event.key == 'Control' ? all : event.ctrlKey && event.key == 'a';
    proxy.onpaste = event => { view.textContent = (all ? '' : view.textContent) + event.clipboardData.getData('text/plain').replace('!', ''); return all = false; };
    proxy.oncopy = event => { event.clipboardData.setData('text/plain', all ? view.textContent : ''); return false; };
    </script>
    """);

    agent.ok("fill", agent.ref("Code"), "a {\n  b: c;\n}");
    assertThat(tab.eval("view.textContent").asText()).isEqualTo("a {\n  b: c;\n}");
    assertThat(tab.eval("all").asBoolean()).as("the text is left selected").isFalse();
    agent.fails("value_mismatch", "fill", "Code", "no!");
  }
}
