package opencli.host.page;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.cdp.Evaluation;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Frame;

/**
 * Passes elements between the page bundle and the DevTools protocol, which knows them by node id.
 */
public final class Nodes {
  private static final CdpMethod<Resolved> RESOLVE =
      new CdpMethod<>("DOM.resolveNode", Resolved.class);
  private static final CdpMethod<Description> DESCRIBE =
      new CdpMethod<>("DOM.describeNode", Description.class);
  private static final CdpMethod<Node> FRAME_OWNER =
      new CdpMethod<>("DOM.getFrameOwner", Node.class);
  private static final String GROUP = "opencli-nodes";
  private static final String RECEIVE =
      "function(label, ...nodes) { opencli.receive(label, nodes); }";

  private record Resolved(Evaluation.RemoteObject object) {}

  private record Description(Node node) {}

  private record Node(int backendNodeId) {}

  private Nodes() {}

  /** The node id of a ref's element, whatever it shows now. */
  public static int backendNodeId(Progress progress, Page page, Frame frame, Ref ref) {
    return withObject(
            progress,
            page,
            frame,
            ref,
            id -> frame.session().send(DESCRIBE, Map.of("objectId", id)))
        .node()
        .backendNodeId();
  }

  /** Asks the protocol about a ref's element, which it knows by an object id for that long. */
  static <R> R withObject(
      Progress progress,
      Page page,
      Frame frame,
      Ref ref,
      Function<String, CompletableFuture<R>> question) {
    try (Subscription group = releasing(frame.session())) {
      var element =
          Page.resultOf(
              page.tab()
                  .await(
                      progress,
                      page.evaluate(
                          page.world(progress, frame),
                          "element",
                          ref.handle(),
                          Fields.of("objectGroup", GROUP))));
      if (element.objectId() == null) {
        throw new Failure(PageError.NOT_FOUND, "The element has left the page.");
      }
      return page.tab().await(progress, question.apply(element.objectId()));
    }
  }

  /** A node as an object of the given world, which lives until its group is released. */
  public static CompletableFuture<String> objectId(World world, int backendNodeId, String group) {
    return world
        .session()
        .send(
            RESOLVE,
            Map.of(
                "backendNodeId",
                backendNodeId,
                "executionContextId",
                world.id(),
                "objectGroup",
                group))
        .thenApply(resolved -> requireNonNull(resolved.object().objectId()));
  }

  /**
   * Hands nodes to the bundle, which takes them with {@code received(label)}, in the same order and
   * with null for any that is gone.
   */
  public static void hand(
      Progress progress, Page page, Frame frame, String label, List<Integer> backendNodeIds) {
    World world = page.world(progress, frame);
    try (Subscription group = releasing(world.session())) {
      List<CompletableFuture<Map<String, String>>> objects =
          backendNodeIds.stream()
              .map(
                  id ->
                      objectId(world, id, GROUP)
                          .handle(
                              (objectId, gone) ->
                                  objectId == null
                                      ? Map.<String, String>of()
                                      : Map.of("objectId", objectId)))
              .toList();
      List<Map<String, String>> arguments = new ArrayList<>(List.of(Map.of("value", label)));
      objects.forEach(object -> arguments.add(page.tab().await(progress, object)));
      Page.resultOf(
          page.tab()
              .await(
                  progress,
                  world
                      .session()
                      .send(
                          Evaluation.CALL_FUNCTION_ON,
                          Map.of(
                              "functionDeclaration",
                              RECEIVE,
                              "uniqueContextId",
                              world.uniqueId(),
                              "arguments",
                              arguments))));
    }
  }

  /**
   * Shows the bundle in a frame which of its elements hold these child frames, for {@code
   * frameIdOf} and {@code ownerOf}. It costs nothing for children that it has been shown before.
   */
  public static void adoptFrames(Progress progress, Page page, Frame parent, List<Frame> children) {
    World world = page.world(progress, parent);
    Map<String, CompletableFuture<Integer>> owners = new LinkedHashMap<>();
    for (Frame child : children) {
      if (parent.id().equals(child.parentId()) && !world.adoptedFrames.contains(child.id())) {
        // A frame that has just gone has no owner, and node 0 resolves to nothing.
        owners.put(
            child.id(),
            parent
                .session()
                .send(FRAME_OWNER, Map.of("frameId", child.id()))
                .handle((node, gone) -> node == null ? 0 : node.backendNodeId()));
      }
    }
    if (!owners.isEmpty()) {
      hand(
          progress,
          page,
          parent,
          "frames",
          owners.values().stream().map(owner -> page.tab().await(progress, owner)).toList());
      page.once(
              progress,
              parent,
              new PageFunction<>("adoptFrames", Nothing.class),
              Map.of("frameIds", owners.keySet()))
          .orThrow();
      world.adoptedFrames.addAll(owners.keySet());
    }
  }

  private static Subscription releasing(CdpSession session) {
    return () -> session.send(Evaluation.RELEASE_GROUP, Map.of("objectGroup", GROUP));
  }
}
