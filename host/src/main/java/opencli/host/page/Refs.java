package opencli.host.page;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import opencli.host.tab.Frame;
import org.jspecify.annotations.Nullable;

/** The refs that have been handed out for one tab. */
final class Refs {
  /** Far more than one {@code state --full} shows; the oldest are forgotten beyond it. */
  private static final int MAX = 250_000;

  private final IntSupplier numbers;
  private final Map<Ref.Handle, Ref> byHandle = new HashMap<>();
  private final Map<Integer, Ref> byNumber = new LinkedHashMap<>();
  private final Map<String, String> documentOfFrame = new HashMap<>();

  Refs(IntSupplier numbers) {
    this.numbers = numbers;
  }

  synchronized Optional<Ref> find(int number) {
    return Optional.ofNullable(byNumber.get(number));
  }

  Ref number(String frameId, Ref.Handle handle) {
    Ref known = known(handle);
    // The number is drawn outside this lock, as drawing it takes the sessions' lock.
    return known != null ? known : remember(new Ref(numbers.getAsInt(), frameId, handle));
  }

  /** A frame answered from this document, so the refs of its earlier one are dead. */
  synchronized void sawDocument(Frame frame, String document) {
    String before = documentOfFrame.put(frame.id(), document);
    if (before != null && !before.equals(document)) {
      Predicate<Ref> dead = ref -> frame.isMain() || ref.frameId().equals(frame.id());
      byNumber.values().removeIf(dead);
      byHandle.values().removeIf(dead);
      documentOfFrame.keySet().removeIf(id -> frame.isMain() && !id.equals(frame.id()));
    }
  }

  private synchronized @Nullable Ref known(Ref.Handle handle) {
    return byHandle.get(handle);
  }

  private synchronized Ref remember(Ref ref) {
    byHandle.put(ref.handle(), ref);
    byNumber.put(ref.number(), ref);
    if (byNumber.size() > MAX) {
      Ref oldest = byNumber.values().iterator().next();
      byNumber.remove(oldest.number());
      byHandle.remove(oldest.handle());
    }
    return ref;
  }
}
