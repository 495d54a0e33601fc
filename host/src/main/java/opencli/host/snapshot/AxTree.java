package opencli.host.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chrome's accessibility tree of one frame. */
record AxTree(List<Node> nodes) {
  private static final Set<String> CONTROLS =
      Set.of(
          "button",
          "checkbox",
          "combobox",
          "gridcell",
          "link",
          "listbox",
          "menuitem",
          "menuitemcheckbox",
          "menuitemradio",
          "option",
          "radio",
          "searchbox",
          "slider",
          "spinbutton",
          "switch",
          "tab",
          "textbox",
          "treeitem",
          "DisclosureTriangle",
          "DisclosureTriangleGrouped",
          "ColorWell",
          "Date",
          "DateTime",
          "InputTime");
  private static final Set<String> UNREMARKABLE =
      Set.of(
          "generic",
          "none",
          "RootWebArea",
          "paragraph",
          "rowgroup",
          "LabelText",
          "LineBreak",
          "LayoutTable",
          "LayoutTableRow",
          "LayoutTableCell",
          "strong",
          "emphasis",
          "time",
          "code");
  private static final Set<String> SKIPPED = Set.of("InlineTextBox", "ListMarker", "MenuListPopup");
  private static final List<String> FLAGS =
      List.of(
          "checked", "pressed", "selected", "expanded", "disabled", "required", "focused", "modal");

  record Node(
      String nodeId,
      boolean ignored,
      @Nullable Value role,
      @Nullable Value name,
      @Nullable List<Property> properties,
      @Nullable List<String> childIds,
      int backendDOMNodeId) {
    String roleName() {
      return ignored || role == null ? "none" : role.text();
    }

    String nameText() {
      return name == null ? "" : name.text().strip();
    }

    boolean isText() {
      return roleName().equals("StaticText");
    }

    boolean isControl() {
      return CONTROLS.contains(roleName())
          || (isEditable() && property("focusable").equals("true"));
    }

    boolean isEditable() {
      return !property("editable").isEmpty();
    }

    /** Any other name is made of text, which may be hidden or a field's value. */
    boolean isNamedByAttribute() {
      return name != null
          && name.sources() != null
          && name.sources().stream()
              .filter(source -> source.value() != null && !source.superseded())
              .findFirst()
              .filter(source -> source.type().equals("attribute"))
              .isPresent();
    }

    List<String> states() {
      List<String> states = new ArrayList<>();
      for (String flag : FLAGS) {
        switch (property(flag)) {
          case "true" -> states.add(flag);
          case "mixed" -> states.add("mixed");
          case "false" -> states.addAll(flag.equals("expanded") ? List.of("collapsed") : List.of());
          default -> {}
        }
      }
      if (roleName().equals("heading")) {
        states.add("level=" + property("level"));
      }
      return states;
    }

    private String property(String wanted) {
      return Objects.requireNonNullElse(properties, List.<Property>of()).stream()
          .filter(each -> each.name().equals(wanted))
          .map(each -> each.value().text())
          .findFirst()
          .orElse("");
    }
  }

  record Property(String name, Value value) {}

  record Value(@Nullable JsonNode value, @Nullable List<Source> sources) {
    String text() {
      return value == null ? "" : value.asText();
    }
  }

  record Source(String type, @Nullable Value value, boolean superseded) {}

  /**
   * A node that is worth a line.
   *
   * @param element its DOM node, or for text the nearest element
   * @param said the name of the control around it
   */
  record Entry(Node node, int depth, int element, String said) {}

  /** In document order, from the root or from the node of one element. */
  List<Entry> entries(OptionalInt fromElement) {
    Map<String, Node> byId =
        nodes.stream()
            .collect(Collectors.toMap(Node::nodeId, node -> node, (first, again) -> first));
    Deque<Entry> stack = new ArrayDeque<>();
    nodes.stream()
        .filter(node -> fromElement.isEmpty() || node.backendDOMNodeId() == fromElement.getAsInt())
        .limit(1)
        .forEach(root -> stack.push(new Entry(root, 0, root.backendDOMNodeId(), "")));
    List<Entry> entries = new ArrayList<>();
    while (!stack.isEmpty()) {
      Entry entry = stack.pop();
      Node node = entry.node();
      boolean shown =
          node.isText()
              ? !entry.said().contains(node.nameText())
              : node.isControl() || !UNREMARKABLE.contains(node.roleName());
      if (shown) {
        entries.add(entry);
      }
      // The children of a field spell its value.
      if (node.childIds() != null
          && !(node.isControl() && node.isEditable())
          && !node.roleName().matches("Date|DateTime|InputTime")) {
        for (String id : Lists.reverse(node.childIds())) {
          Node child = byId.get(id);
          if (child != null && !SKIPPED.contains(child.roleName())) {
            boolean isElement = child.backendDOMNodeId() != 0 && !child.isText();
            stack.push(
                new Entry(
                    child,
                    entry.depth() + (shown ? 1 : 0),
                    isElement ? child.backendDOMNodeId() : entry.element(),
                    node.isControl() ? node.nameText() : entry.said()));
          }
        }
      }
    }
    return entries;
  }
}
