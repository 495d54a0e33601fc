package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import opencli.host.json.Json;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

class ScriptIT extends EndToEnd {
  private static final String PRODUCTS =
      """
      <title>Shop</title>
      <ul><script>
        for (const name of ['Tea', 'Milk', 'Rye'])
          document.write(`<li class="product-item"><b class="title">${name}</b><i class="price">${name.length}</i>
            <button onclick="report('deleted', '${name}'); this.parentNode.remove()">Delete</button></li>`);
      </script></ul>
      <button onclick="report('unsubscribed')">Unsubscribe</button>
      """;

  private String run(String script) {
    return agent.ok("run-code", script);
  }

  @Test
  void aScriptReadsThePage() {
    bind(PRODUCTS);

    assertThat(run("return await page.content();")).contains("<title>Shop</title>");
    assertThat(
            run(
                """
        await page.waitForLoadState('networkidle');
        const prices = {};
        for (const item of await page.locator('.product-item').all())
          prices[await item.locator('.title').textContent()] = await item.locator('.price').innerHTML();
        console.log(await page.title(), await page.evaluate(([a, b]) => document.title + a + b, ['"', 2]));
        return [prices, page.url() === await page.evaluate('location.href'),
          await page.locator('li:has-text("milk") >> xpath=./b').innerText(),
          await page.locator('li').filter({has: page.getByText(/^r/i)}).locator('> i').evaluate((el, x) => el.localName + x, 1),
          await page.getByRole('listitem').count(), await page.locator('#none').isVisible()];
        """))
        .isEqualTo(
            "Shop Shop\"2\n[{\"Tea\":\"3\",\"Milk\":\"4\",\"Rye\":\"3\"},true,\"Milk\",\"i1\",3,false]");
  }

  @Test
  void locatorsNeverActOnAGuess() {
    bind(PRODUCTS);

    JsonNode several =
        agent.fails(
            "selector_ambiguous",
            "run-code",
            "\nawait page.getByRole('button', {name: 'Delete'}).click()");
    agent.fails(
        "selector_not_found",
        "run-code",
        "await page.getByText('Subscribe').click({timeout: 100})");
    agent.fails(
        "selector_not_found",
        "run-code",
        "page.click('#none', {timeout: 0.1e3}); return 'not awaited'");
    agent.fails(
        "script_unsupported",
        "run-code",
        "await page.getByText('Unsubscribe').click({trial: true})");
    run(
        "for (const item of (await page.locator('li').all()).slice(0, 2)) await item.getByRole('button').click()");

    assertThat(several.path("line").asInt()).isEqualTo(2);
    assertThat(several.path("effect").asText()).isEqualTo("none");
    site.expectExactly("deleted", "Tea", "Milk");
    site.never("unsubscribed");
  }

  @Test
  void aScriptFillsAFormInAFrameAndTypesIntoAnEditor() {
    site.page(
        "/form",
        """
        <form onsubmit="event.preventDefault(); report('sent', [...new FormData(this).values()].join())">
          <label>To <input name="to"></label><input type="password" name="pw" placeholder="Password">
          <select name="size"><option>S<option value="l">Large</select><label><input type="checkbox" name="copy">Copy</label>
          <button>Send</button></form>
        """);
    site.page("/done", "<p>Done</p>");
    bind(
        """
        <div contenteditable="true" oninput="report('text', this.textContent)">Old</div>
        <iframe src="http://other.localhost:{PORT}/form"></iframe><a href="/done">Finish</a>
        """);

    String said =
        run(
            """
        async (page) => {
          const editor = page.locator('[contenteditable="true"]').first();
          await editor.click();
          await page.keyboard.press('Control+A');
          await page.keyboard.type('要写 a+B');
          await page.waitForTimeout(10);
          const form = page.frameLocator('iframe');
          await form.getByLabel('To').fill('--kit');
          await form.getByPlaceholder('Password').fill('pw-1234');
          await form.getByLabel('Copy').check();
          const read = [await form.locator('select').selectOption({label: 'Large'}), await form.getByPlaceholder('Password').inputValue()];
          await form.getByLabel('To').press('Enter');
          await Promise.all([page.waitForURL('**/done'), page.getByRole('link').click()]);
          return read;
        }
        """);

    site.expect("text", "要写 a+B");
    site.expectExactly("sent", "--kit,pw-1234,l,on");
    assertThat(said).startsWith("[[\"l\"],").doesNotContain("pw-1234");
  }

  @Test
  void aScriptMovesThroughTheHistory() {
    String first = site.page("/first", "<title>First</title>");
    String second = site.page("/second", "<title>Second</title>");
    bind("<title>Start</title>");

    String titles =
        run(
            """
            const seen = [];
            for (const go of [() => page.goto('%1$s'), () => page.goto('%1$s'), () => page.goto('%2$s'),
                () => page.reload(), () => page.goBack(), () => page.goForward()]) {
              await go();
              seen.push(await page.title());
            }
            return seen.join();
            """
                .formatted(first, second));

    assertThat(titles).isEqualTo("First,First,Second,Second,First,Second");
  }

  @Test
  void aScriptReachesNothingButThePageAndIsStopped() {
    bind("<input type=file>");

    assertThat(
            run(
                "return [typeof require, typeof fetch, typeof process, typeof Java, typeof std].join()"))
        .isEqualTo("undefined,".repeat(4) + "undefined");
    assertThat(
            run("return host.run(JSON.stringify({command: 'upload', words: {target: ['input']}}))"))
        .contains("script_unsupported");
    assertThat(agent.fails("script_unsupported", "run-code", "await page.route('*')").toString())
        .contains("page.route()");
    assertThat(
            agent
                .fails(
                    "timeout", "run-code", "console.log('began'); for (;;);", "--timeout", "1500")
                .path("console")
                .asText())
        .contains("began");
    assertThat(run("return 1 + 1")).isEqualTo("2");
  }

  @Test
  void cdpWorksInsideTheTabAndNowhereElse() {
    OwnerTab tab = bind("<title>Inside</title><button onclick=\"report('pressed')\">Go</button>");

    String object =
        agent
            .json("cdp", "Runtime.evaluate", "{\"expression\": \"document\"}")
            .at("/result/objectId")
            .asText();
    String read =
        "{\"functionDeclaration\": \"function() { return this.title }\", \"objectId\": \"%s\"}";
    assertThat(
            agent
                .json("cdp", "Runtime.callFunctionOn", read.formatted(object))
                .at("/result/value")
                .asText())
        .isEqualTo("Inside");
    assertThat(agent.json("cdp", "Page.getLayoutMetrics").has("cssContentSize")).isTrue();
    agent.fails("cdp_not_allowed", "cdp", "Runtime.callFunctionOn", read.formatted(object + "0"));
    agent.fails("cdp_not_allowed", "cdp", "Network.getAllCookies");
    agent.fails("cdp_not_allowed", "cdp", "Runtime.disable");
    agent.fails("usage_error", "cdp", "DOM.getDocument", "{depth: 1}");
    agent.ok("click", "Go");
    site.expect("pressed");

    agent.ok("cdp", "Page.navigate", Json.write(Map.of("url", site.page("/next", "<p>Next</p>"))));
    assertThat(tab.url()).endsWith("/next");
  }
}
