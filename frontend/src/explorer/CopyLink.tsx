import { Button } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";

export function CopyLink() {
  const { copy, copied, error } = useClipboard();
  return (
    <Button variant="default" onClick={() => copy(location.href)}>
      {error ? "Copy it from the address bar" : copied ? "Copied" : "Copy link"}
    </Button>
  );
}
