package opencli.host.tab;

import java.util.Objects;
import opencli.host.cdp.CdpEvent;
import org.jspecify.annotations.Nullable;

/** The events of the {@code Page} domain that more than one feature follows. */
public final class PageEvents {
  public record OfFrame(String frameId) {}

  public record FrameData(
      String id,
      @Nullable String parentId,
      String url,
      @Nullable String urlFragment,
      @Nullable String name,
      @Nullable String unreachableUrl) {
    /** The address that was asked for, also when Chrome shows its error page instead. */
    public String address() {
      return unreachableUrl != null
          ? unreachableUrl
          : url + Objects.requireNonNullElse(urlFragment, "");
    }
  }

  public record Navigated(FrameData frame, @Nullable String type) {}

  public record NavigatedWithinDocument(String frameId, String url) {}

  public static final CdpEvent<Navigated> NAVIGATED =
      new CdpEvent<>("Page.frameNavigated", Navigated.class);
  public static final CdpEvent<NavigatedWithinDocument> NAVIGATED_WITHIN_DOCUMENT =
      new CdpEvent<>("Page.navigatedWithinDocument", NavigatedWithinDocument.class);
  public static final CdpEvent<OfFrame> FRAME_ATTACHED =
      new CdpEvent<>("Page.frameAttached", OfFrame.class);
  public static final CdpEvent<OfFrame> FRAME_DETACHED =
      new CdpEvent<>("Page.frameDetached", OfFrame.class);
  public static final CdpEvent<OfFrame> STARTED_LOADING =
      new CdpEvent<>("Page.frameStartedLoading", OfFrame.class);
  public static final CdpEvent<OfFrame> STOPPED_LOADING =
      new CdpEvent<>("Page.frameStoppedLoading", OfFrame.class);

  private PageEvents() {}
}
