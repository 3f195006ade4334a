# Publishes the version that meson.build names. Start it by hand on the commit to release.
name: release
on: workflow_dispatch

jobs:
  release:
    runs-on: ubuntu-latest
    # The sandbox's tests and the bare system need namespaces.
    container: {image: 'debian:12', options: --privileged}
    permissions:
      contents: write
    steps:
      - run: apt-get -qq update && apt-get -qq install -y --no-install-recommends bzip2 ca-certificates curl gh git twine
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Build and try the release
        run: |
          git config --global --add safe.directory "$PWD"
          ci/release
      - name: Tag a commit that has the checksums, and publish
        env:
          GH_TOKEN: ${{ github.token }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          TWINE_USERNAME: __token__
          TWINE_PASSWORD: ${{ secrets.PYPI_TOKEN }}
        run: |
          tag=v$(build-release/out/assay-linux-x86_64 --version | cut -d' ' -f2)
          address=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$tag
          sed -n "s|  assay-linux-|  $address/assay-linux-|p" build-release/out/SHA256SUMS >integrations/release.sha256
          git switch --detach
          git add integrations/release.sha256
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" commit -m "Release $tag"
          git tag "$tag"
          git push origin "$tag"
          gh release create "$tag" --title "assay $tag" --notes "See CHANGELOG.md." build-release/out/*
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NPM_TOKEN"
          npm publish ./build-release/out/*.tgz
          twine upload build-release/out/*.whl
